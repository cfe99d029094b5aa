//===- InnerLoops.h - Two levels of threads for an imperfect nest ---------===//
//
// A short loop around several others cannot be collapsed, and alone it leaves
// the device nearly idle. Its trips then go to groups, and each loop inside it
// to the threads of a group. No statement changes its place.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Legality.h"

namespace offload::advice::plan {

/// Whether a directive is all that \p Moved needs to run on threads.
bool needsOnlyClauses(const Kernel &Moved);

/// The loops directly inside the thread loops of \p Outer that the threads of a group may share.
std::vector<Kernel> findInnerLoops(const Kernel &Outer, Legality &Proofs);

} // namespace offload::advice::plan
