//===- Fusion.h - Neighbouring kernels in one launch ----------------------===//
//
// A launch costs more than a short kernel. Two that follow each other can share
// one if each element that they have in common belongs to one trip of both, and
// no data moves between them.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Legality.h"

namespace offload::advice::plan {

/// The longest runs of the kernels of \p Laid that may be fused. A run takes in a further kernel
/// only if that is \p Wanted.
std::vector<Fusion> findFusions(const Port &Laid, Legality &Proofs,
                                llvm::function_ref<bool(const Kernel &)> Wanted);

} // namespace offload::advice::plan
