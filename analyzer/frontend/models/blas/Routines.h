//===- Routines.h - The BLAS, as the loops that define them ---------------===//
//
// Every binding passes a routine's arguments in the same order. They differ in
// what comes first, what is passed by address, and where a result goes.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Call.h"

namespace offload::frontend::models::blas {

struct Binding {
  enum class Layout : uint8_t { ColumnMajor, RowMajor, Argument };

  llvm::StringRef Model;
  bool OnDevice = false; ///< Its first argument is then a handle or a queue.
  Layout Matrices = Layout::ColumnMajor;
  bool ResultOnDevice = false;
};

/// Lowers \p Routine ("gemm") on elements of type \p Element, as a region.
Outcome lowerRoutine(Call &Site, llvm::StringRef Routine, const Binding &How, ir::Type Element);

} // namespace offload::frontend::models::blas
