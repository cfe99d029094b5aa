//===- Figures.h - Sums and maxima over a nest ----------------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Nest.h"

namespace offload::polyhedral {

/// The sum of the one value of \p Loops over its points. It may mention the counters of \p Around,
/// and has no Value yet.
Quantity sumOverNest(Workspace &Shared, const Frame &Around, const Nest &Loops,
                     const Location &Where);

/// A limit on how many different Values the points of \p Loops have.
Quantity countDistinctValues(Workspace &Shared, const Frame &Around, const Nest &Loops,
                             const Location &Where);

/// The better of two upper bounds on one figure.
Quantity leastOf(Workspace &Shared, Quantity Left, const Quantity &Right);

} // namespace offload::polyhedral
