//===- KernelWriter.h - One loop as an OpenMP target construct ------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

/// The macro that is 1 in the builds that a port was checked for. It opens any condition it is in.
constexpr llvm::StringLiteral Switch = "USE_OFFLOAD";

/// Gives \p Moved the \p Maps of its own, and runs it on the device if \p Condition is empty or
/// holds.
void writeKernel(const plan::Kernel &Moved, llvm::ArrayRef<const placement::DataClause *> Maps,
                 const std::string &Condition, ir::Tracer &Source, Locals &Names, Patches &Files);

/// What stands before and after a launch, and the clauses of its directive.
struct LaunchText {
  explicit LaunchText(unsigned Statement) : Here{Statement, Around.Before} {}

  Wrap Around;
  Locals::Place Here;
  Clauses Sharing, Maps;
};
using Changes = std::map<ir::TextRange, std::string>;

/// Adds to \p Into all that the text of \p Moved needs, and gives the changes to that text.
Changes declareKernel(const plan::Kernel &Moved, LaunchText &Into, ir::Tracer &Source,
                      Locals &Names, Patches &Files);

} // namespace offload::advice::rewrite
