//===- Liveness.h - Whether later code needs what was written -------------===//

#pragma once

#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

/// As TreeIndex::isLiveAfter, but scratch is dead if later code writes all that it reads of it.
bool isLiveAfter(Workspace &Shared, const ir::Object &Target, ir::Path Subject,
                 bool NeedsOldValues);

} // namespace offload::polyhedral
