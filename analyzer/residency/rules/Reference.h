//===- Reference.h - Host code that repeats a kernel to check it ----------===//
//
// Such code is meant to work on the host's own copy of an array, however stale
// that is beside the device's.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/TimelineQuery.h"

namespace offload::residency {

/// Whether \p OnHost looks like a reference computation for the kernels that share an object with
/// \p Kernel, whose results do come back in another.
bool isReferenceFor(const TimelineQuery &Query, const Event &OnHost, const Event &Kernel);

} // namespace offload::residency
