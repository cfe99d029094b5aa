//===- Order.h - Waits that are missing, and waits that are not needed ----===//
//
//     queue.memcpy(h, d, n);        ->      queue.memcpy(h, d, n).wait();
//     use(h[0]);                            use(h[0]);
//
// The host's code is followed with the commands that it has not waited for. A
// loop is followed for any one trip and then for its last. A wait on either arm
// of a branch counts.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"

namespace offload::residency {

struct OrderChecked {
  Findings Found; ///< missing-wait and needless-wait.
  /// Each use of an object that may come too early, whether or not it certainly does.
  std::vector<std::pair<const ir::Node *, const ir::Object *>> Unordered;
};

OrderChecked checkOrder(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                        const MappingTable &Table);

} // namespace offload::residency
