//===- Fold.h - Operations on plain numbers, for sizes such as sqrt(n) ----===//

#pragma once

#include "analyzer/ir/Operation.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace offload::evaluate {

/// \p Function names a Math operation. Nothing if the result is not a finite number.
std::optional<double> fold(ir::Op Opcode, llvm::StringRef Function, llvm::ArrayRef<double> Numbers);
/// The same for a Math operation on one integer, such as isdigit.
std::optional<int64_t> foldInteger(llvm::StringRef Function, int64_t Number);
/// Toward zero, as C converts. Nothing for a number too large to be a size.
std::optional<int64_t> wholePart(double Number);

/// The integer or real number of type \p Ty at \p Offset in \p Text, which zeros follow.
std::optional<uint64_t> bitsAt(llvm::StringRef Text, int64_t Offset, ir::Type Ty);
double realFromBits(uint64_t Bits, ir::Type Ty);

/// Whether the program, which computes in \p Ty, gets the \p Result that fold() gave. In `long
/// double` that is only certain for whole numbers that a double holds.
bool foldsExactly(ir::Type Ty, llvm::ArrayRef<double> Numbers, double Result);

} // namespace offload::evaluate
