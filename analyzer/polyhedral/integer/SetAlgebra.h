//===- SetAlgebra.h - Unions, intersections and differences of sets -------===//
//
// All are exact where the solver's Given holds, and none makes an empty piece.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Solver.h"

namespace offload::polyhedral {

/// Merges pieces whose union is plainly one piece, such as the rows of a stencil.
Set unite(Solver &Solve, Set Left, Set Right);
Set intersect(Solver &Solve, const Set &Left, const Set &Right);
/// The pieces that come from one piece of \p Left are disjoint.
Set subtract(Solver &Solve, Set Left, llvm::ArrayRef<BasicSet> Right);

} // namespace offload::polyhedral
