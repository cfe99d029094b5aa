//===- Stepping.h - Running a loop's variables on numbers -----------------===//
//
// `while (size < n) size *= 2` and `for (x = 0; x < 1; x += 0.1)` have no closed
// form. Where all that they start from has a number, a few steps give one.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Recurrences.h"

namespace offload::evaluate {

struct Stepped {
  int64_t Trips = 0;
  bool IsLimit = false;            ///< The loop also has tests without a number.
  bool UsesSizes = false;          ///< It holds only for the sizes' present values.
  llvm::DenseMap<Expr, Expr> Last; ///< By head, the numbers that the last trip leaves.
};

/// \p Test and \p Again are as for countTrips, but in terms of the heads. Nothing if no test with
/// a number ends the loop within \p MaxTrips.
std::optional<Stepped> stepThrough(llvm::ArrayRef<Recurrence> All, const Expr &Test,
                                   const Expr &Again, int64_t MaxTrips, Arithmetic &Maths,
                                   const Bindings &Sizes);

} // namespace offload::evaluate
