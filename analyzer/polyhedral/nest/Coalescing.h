//===- Coalescing.h - Two loops that together walk one range --------------===//
//
// If trip c of an outer loop covers the positions [f(c), f(c + 1)), the nest
// covers [f(Begin), f(End)), once each, whatever f is. That makes one affine loop
// of the rows of a CSR matrix, a running counter in a triangle, tiles of any
// size, and blocks of threads.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Nest.h"

namespace offload::polyhedral {

/// How an inner loop's counter gives the position.
struct Coalescing {
  Expr Shift;                            ///< Counter + Shift is the position.
  Expr Start;                            ///< f(c)
  llvm::SmallVector<Expr, 2> Conditions; ///< What else the inner loop's bounds said.
  Quantity Precision;
};

std::optional<Coalescing> findCoalescing(Solver &Solve, const Nest &Loops, const Range &Outer,
                                         const Range &Inner);

/// Joins pairs of loops that are not Free and whose counters matter only through the position.
/// Unless \p Eagerly, it leaves alone those that are affine as they are, like a[i * m + j].
void joinLoops(Solver &Solve, Nest &Loops, bool Eagerly, Quantity &Precision);

} // namespace offload::polyhedral
