//===- Threads.h - Faults among the threads of one loop or kernel ---------===//

#pragma once

#include "analyzer/residency/Findings.h"

namespace offload::residency {

/// Whether \p Tree has a loop that findThreadFaults() would look at, on the host or on a device.
bool hasConcurrentLoops(const ir::EffectTree &Tree);

/// data-race, invalid-launch, bank-conflict, partial-warp, and section-too-small for a thread that
/// runs past an allocation.
Findings findThreadFaults(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                          const DeviceLimits &Device);

} // namespace offload::residency
