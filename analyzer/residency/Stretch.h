//===- Stretch.h - Code with no copies in it, summed up by object ---------===//

#pragma once

#include "analyzer/residency/Timeline.h"

#include "llvm/ADT/SetVector.h"

namespace offload::residency {

using ObjectSet = llvm::SetVector<const ir::Object *>;

/// The objects whose whereabouts matter: those that are copied or that kernels touch, and host
/// arrays that look like the mirror of a device allocation.
ObjectSet objectsToFollow(const ir::EffectTree &Tree, const MappingTable &Table);

/// Whether \p Host could be meant to hold the same values as \p Device, judged by their sizes.
bool looksLikeMirror(const ir::Object &Host, const ir::Object &Device);

struct Usage {
  Event Use;           ///< With only what the code itself decides filled in.
  LoopMask Varies = 0; ///< The loops on whose trips it may touch other bytes.
  bool Unfollowed = false;
  bool ReadsBesideUpdates = false;
  /// What a loop that data may end reads before it can end, if FirstTripRuns.
  polyhedral::ByteSet ReadOnFirstTrip;
  Expr FirstTripRuns = 1;
};

using Usages = llvm::MapVector<const ir::Object *, Usage>;

/// What \p Nodes, consecutive nodes inside \p Around, do to the objects in \p Followed.
Usages sumUp(polyhedral::Context &Ctx, ir::Path Around, llvm::ArrayRef<ir::Node> Nodes,
             const ObjectSet &Followed, const Aliases &Shared, bool InKernel);

} // namespace offload::residency
