//===- Hoisting.h - Keeping data on the device over a host loop -----------===//

#pragma once

#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {

/// A data region around the outermost loop that \p Copy can be taken out of, with every other array
/// that gains from it. Nothing if there is no such loop, or if the results could change.
std::optional<Repair> hoistOutOfLoop(TimelineQuery &Query, const Event &Copy);

/// The copies to the device that \p Cause makes in one call of the root, on the trips where \p When
/// holds.
ArrayTraffic costOfUploads(TimelineQuery &Query, const DataOp &Cause, const Expr &When);

} // namespace offload::residency
