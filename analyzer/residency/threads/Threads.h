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

/// The end of an access to \p Target past its first \p Bytes, if one of a sample of the threads of
/// \p Kernel certainly makes one.
std::optional<int64_t> findAccessPast(ir::Path Kernel, const ir::Object &Target, int64_t Bytes,
                                      const Bindings &Sizes);

} // namespace offload::residency
