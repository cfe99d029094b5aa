//===- Routines.h - Lowering to the start-up interpreter's routines -------===//

#pragma once

#include "analyzer/frontend/Call.h"
#include "analyzer/ir/Routines.h"

namespace offload::frontend::models::libc {

/// One call of a routine. ir/Routines.h says what its arms mean.
struct RoutineCall {
  ir::Routine Called;
  std::vector<ir::Value> Arguments;
  ir::Type Result = {};
  Builder Otherwise = {};
  IndexedBuilder Then = {}; ///< Gets the result.
};

/// Emits \p Wanted, which stands for the function \p Name, and returns its result.
ir::Value emitRoutine(Lowering &Lowerer, llvm::StringRef Name, RoutineCall Wanted);
/// The same for a routine that only reads its arguments, and that no device has.
ir::Value emitQuery(Lowering &Lowerer, llvm::StringRef Name, ir::Routine Called, ir::Type Result,
                    std::vector<ir::Value> Arguments);

/// For a length, limit or position.
inline ir::Value none() { return ir::integer(-1); }
ir::Value textLength(Lowering &Lowerer, const ir::Value &Text);
/// As strncmp.
ir::Value compareTexts(Lowering &Lowerer, const ir::Value &Left, const ir::Value &Right,
                       const ir::Value &Limit = none());
/// Puts \p Text into \p Buffer, of \p Bytes if that is not none, with a NUL at its end.
void writeText(Lowering &Lowerer, const ir::Value &Buffer, const ir::Value &Text,
               const ir::Value &Bytes = none());

} // namespace offload::frontend::models::libc
