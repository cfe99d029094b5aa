//===- Wraps.h - Integers that leave their type ---------------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

/// Figures take integers as mathematical. This is unknown if, at the bound sizes, one that
/// \p Subject relies on does not fit its type, and holds an assumption where that is open.
const Quantity &checkWraps(Workspace &Shared, ir::Path Subject);

} // namespace offload::polyhedral
