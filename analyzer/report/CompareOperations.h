//===- CompareOperations.h - What changed in the use of the device --------===//
//
// These comparisons need no sizes, and work where figures are unknown. Copies are
// counted over the whole program by the depth of their loops, so moving one to a
// helper or renaming its array changes nothing.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Compare.h"
#include "analyzer/report/Matching.h"

namespace offload::report {

/// Adds to \p Found's changes, stopping remarks and coverage. Its findings must be filled in.
void compareOperations(const Matching &Same, Comparison &Found);

} // namespace offload::report
