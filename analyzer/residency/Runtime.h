//===- Runtime.h - What a runtime does for one map ------------------------===//
//
// A counted map copies when its reference count leaves or reaches zero. A
// tracked one copies when the side that acquires it lacks the latest values.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Mappings.h"

namespace offload::residency {

/// Carries out the Map at the end of \p At on \p State. \p MappedBefore says that the tree has
/// mapped this object earlier, so that its absence now is no sign of a caller's mapping.
Step performMap(const ir::EffectTree &Tree, const Bindings &Sizes, ir::Path At, bool MappedBefore,
                Mappings &State);

} // namespace offload::residency
