//===- Cases.h - A nest in parts, on each of which its values are plain ---===//

#pragma once

#include "analyzer/polyhedral/nest/Domain.h"

namespace offload::polyhedral {

/// Part of a nest, on which its values are polynomials.
struct Case {
  BasicSet Where;
  llvm::SmallVector<Expr, 2> Values;
};

struct Cases {
  Domain Points; ///< With the data in its values guessed.
  std::vector<Case> All;
  bool HasData = false;
  bool Lossy = false; ///< Something else was not affine.
};

/// Of \p Loops with \p Free free counters. It is remembered, since one access is in many sets.
const Cases &casesOf(Workspace &Shared, Solver &Solve, const Nest &Loops, unsigned Free,
                     const DomainRules &Rules);

} // namespace offload::polyhedral
