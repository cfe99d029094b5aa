//===- Largest.h - The largest of several executions ----------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Nest.h"

namespace offload::polyhedral {

/// The largest that \p Figure is on any trip of the loops of \p Around, with its Value.
Quantity largestWithin(Workspace &Shared, const Frame &Around, Quantity Figure);

} // namespace offload::polyhedral
