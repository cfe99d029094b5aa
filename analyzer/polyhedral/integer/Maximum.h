//===- Maximum.h - The largest value of a formula over a set --------------===//
//
// One variable at a time moves to the end of its range towards which the value
// grows. Where the growth changes sign the range is cut first: i * (n - i) grows
// while 2 * i + 1 <= n and falls after that, so its maximum is at the cut.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Solver.h"

namespace offload::polyhedral {

struct Maximum {
  Expr Value;
  bool Everywhere = false; ///< Every point has this value.
};

/// The exact maximum of \p Value, which is not negative, over the values of \p Counters in
/// \p Points, for those parameters at which there are any. Throws TooComplex if it cannot tell
/// where the value grows.
Maximum maximize(Solver &Solve, const Set &Points, const VariableList &Counters, const Expr &Value);

/// The same for a polynomial of any sign.
Expr maximizeSigned(Solver &Solve, const BasicSet &Points, const VariableList &Counters,
                    const Expr &Value);

} // namespace offload::polyhedral
