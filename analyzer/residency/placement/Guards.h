//===- Guards.h - Tests at run time for what no trace can show ------------===//
//
// A caller that was not seen may pass arrays that overlap. So the statements
// that launch are preceded by a test that their sections lie apart, and they run
// on the host, in their old order, where it fails.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/Uses.h"

namespace offload::residency::placement {

/// Fills in the Guards of \p Into, and refuses the kernels that need one and cannot have it.
void findGuards(const Uses &Index, Placement &Into);

} // namespace offload::residency::placement
