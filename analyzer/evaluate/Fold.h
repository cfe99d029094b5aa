//===- Fold.h - Operations on plain numbers, for sizes such as sqrt(n) ----===//

#pragma once

#include "analyzer/ir/Operation.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace offload::evaluate {

/// \p Function names a Math operation. Nothing if the result is not a finite number.
std::optional<double> fold(ir::Op Opcode, llvm::StringRef Function, llvm::ArrayRef<double> Numbers);

} // namespace offload::evaluate
