//===- Proposals.h - The orders in which a nest could run -----------------===//

#pragma once

#include "analyzer/advice/schedule/Nest.h"

namespace offload::advice::plan {

/// Each is proved, has its sums in locals and can be written in the source's names. What the proof
/// takes of the sizes joins the conditions of Own.Moved.
std::vector<Reordering> proposeOrders(Legality &Proofs, Nest &Own);

} // namespace offload::advice::plan
