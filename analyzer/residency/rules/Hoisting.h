//===- Hoisting.h - Keeping data on the device over a host loop -----------===//

#pragma once

#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {

/// A data region around the outermost loop that \p Copy can be taken out of, with every other array
/// that gains from it. Nothing if there is no such loop, or if the results could change.
std::optional<Repair> hoistOutOfLoop(Inquiry &Ask, const Event &Copy);

/// The copies to \p Where that \p Cause makes in one call of the root, but for the first of each
/// run of \p Loop; all of them if it is null.
ArrayTraffic costOfRepeats(Inquiry &Ask, const Step &Cause, Side Where, const ir::Node *Loop);

} // namespace offload::residency
