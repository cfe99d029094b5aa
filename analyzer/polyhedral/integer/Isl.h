//===- Isl.h - The integer problems that need isl -------------------------===//
//
// Both functions take every variable as a plain integer, and throw TooComplex
// when isl reaches its limit of operations.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Variables.h"

namespace offload::polyhedral {

bool hasIntegerPoint(const BasicSet &Points);

/// The points for which some values of \p Hidden satisfy \p Points, with floors where needed.
Set projectWithIsl(Variables &Names, const BasicSet &Points, llvm::ArrayRef<Variable> Hidden);

/// It names the integer library, which tells our isl from the one inside libLLVM.
llvm::StringRef islVersion();

} // namespace offload::polyhedral
