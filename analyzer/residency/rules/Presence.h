//===- Presence.h - What of an object is mapped when a kernel runs --------===//

#pragma once

#include "analyzer/residency/TimelineQuery.h"

namespace offload::residency {

struct Presence {
  polyhedral::ByteSet Mapped;
  std::vector<const Event *> Mappings; ///< The events that may have made it so, latest first.
  bool IsKnown = true;                 ///< No code that was not followed may have added to it.
};

Presence presenceAt(TimelineQuery &Query, const Event &Kernel);

/// \p Bytes without those that are known not to be mapped when \p Kernel runs.
polyhedral::ByteSet mappedPartOf(TimelineQuery &Query, const Event &Kernel,
                                 const polyhedral::ByteSet &Bytes);

} // namespace offload::residency
