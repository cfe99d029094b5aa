//===- Conflicts.h - Accesses of different trips that certainly meet ------===//
//
// Unlike classifyLoop(), this asks about the loop as it is written: nothing is
// made private, and updates that are not atomic do not commute.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::polyhedral {

/// For each array, at most one pair of Access nodes that touch one place on different trips of the
/// Loop at the end of \p Subject, the earlier trip's first. Only accesses that are \p IsShared and
/// not atomic count, and an array that all trips give the same value does not.
std::vector<std::pair<const ir::Node *, const ir::Node *>>
findCertainConflicts(Context &Ctx, ir::Path Subject,
                     llvm::function_ref<bool(const ir::Access &)> IsShared);

} // namespace offload::polyhedral
