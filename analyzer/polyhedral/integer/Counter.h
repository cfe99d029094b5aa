//===- Counter.h - Counting integer points without visiting them ----------===//
//
// After Pugh, "Counting solutions to Presburger formulas" (1994). One variable
// at a time is summed away by Faulhaber's formula, once for each pair of bounds
// that can be the tightest. For 0 <= j <= i < n, summing over j leaves i + 1 on
// 0 <= i < n, and summing that leaves n * (n + 1) / 2 on n >= 1.
//
// The result is right for all values of the parameters where the solver's Given
// holds. There is none if the set has no end.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Solver.h"

namespace offload::polyhedral {

/// The number of values of \p Counted in \p Points.
std::optional<Expr> countPoints(Solver &Solve, const Set &Points, const VariableList &Counted);

/// The sum of \p Weight, a polynomial in \p Counted and their floors, over \p Points.
std::optional<Expr> sumOverPoints(Solver &Solve, const BasicSet &Points,
                                  const VariableList &Counted, const Expr &Weight);

} // namespace offload::polyhedral
