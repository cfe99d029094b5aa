//===- HostCode.h - Faults that one place in the host's code shows --------===//
//
// These rules need no timeline: each looks at one node and the loops around it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"

namespace offload::residency {

/// wrong-memory-space, mapping-never-ended, page-thrashing, many-small-copies, allocation-in-loop
/// and pageable-async-copy.
void findFaultsOfHostCode(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                          const MappingTable &Table, const DeviceLimits &Device, Findings &Out);

} // namespace offload::residency
