//===- Certain.h - Answers about sets that hold at every size -------------===//
//
// A figure may take its sizes to be large. An edit may not: with n = 1, the
// section a[0:n - 2] has a negative length, and a loop that fills an array for
// large sizes may not run at all.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Sets.h"

namespace offload::polyhedral {

/// Whether \p Bytes is empty for the bound sizes and all values of the others.
bool isAlwaysEmpty(Context &Ctx, const ByteSet &Bytes);

struct GuardedSection {
  Section Ends;
  Expr Occupied; ///< Where this holds, the first and the last byte are really in the set.
  llvm::SmallVector<Expr, 0> Strides; ///< The ends take these not to be negative.
};

/// Sections that together hold all that may be in \p Bytes, and reach no further than what is
/// certainly in it. So they never pass the end of an array. Nothing if data decides the ends.
std::optional<std::vector<GuardedSection>> exactHullOf(Context &Ctx, const ByteSet &Bytes);

} // namespace offload::polyhedral
