//===- Runtime.h - What a runtime does for one map ------------------------===//
//
// Counted maps follow OpenMP 5.2, section 5.8.3, and OpenACC 3.3, section 2.7.
// Tracked ones follow SYCL 2020, sections 4.7.2.3 and 4.7.6.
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
