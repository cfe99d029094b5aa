//===- CallTime.h - The time of offloaded code, as it is written ----------===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "analyzer/polyhedral/Context.h"

namespace offload::residency {
struct MappingTable;
} // namespace offload::residency

namespace offload::advice {

/// One whole call on each device, and then on the baseline. \p Call leads to it in \p Tree, and is
/// empty for the tree's own function. \p NeededCopies is the share of the copies' time that would
/// be left if data stayed on the device until the host used it.
std::vector<result::CallTime>
timeCall(polyhedral::Context &Ctx, const ir::EffectTree &Tree, ir::Path Call,
         llvm::function_ref<const residency::MappingTable &()> Mappings, double NeededCopies,
         const Targets &Machines);

} // namespace offload::advice
