//===- Needed.h - The bytes that an ideal program would copy --------------===//
//
// It runs the same kernels, starts with everything on the host, and moves a
// byte only when one side reads what the other wrote last. What outlives the
// call, or what the program itself fetches, ends on the host.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/TimelineQuery.h"
#include "analyzer/residency/Traffic.h"

namespace offload::residency {

/// For one execution of the call at the end of \p Call, or of the whole tree if that is empty.
/// Nothing if it has no kernel.
std::optional<Traffic> measureNeeded(TimelineQuery &Query, ir::Path Call);

} // namespace offload::residency
