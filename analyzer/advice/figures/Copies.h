//===- Copies.h - What offloaded code declares, as the report's data ------===//
//
// Only a root knows what is on the device, so these figures come from the roots
// that reach the function. The largest launch or call stands for all.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/figures/Survey.h"

namespace offload::advice {

/// Fills in the declared bytes of \p Out.
void describeCopies(const ir::RegionMark &Mark, const Usage &Used, result::Region &Out);

/// Likewise, and puts the bytes needed with reuse in place of the footprint. Returns the call that
/// the figures are of, unless that is the root's own or there is none.
const Reach *describeCopies(const Usage &Used, result::Function &Out);

} // namespace offload::advice
