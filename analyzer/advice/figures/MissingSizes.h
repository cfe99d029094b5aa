//===- MissingSizes.h - The sizes that a program's loops still lack -------===//

#pragma once

#include "analyzer/ir/Effects.h"
#include "analyzer/result/Result.h"

namespace offload::advice {

/// The sizes without a value in the trips of the loops of \p Root.
std::vector<result::MissingSize> missingSizesOf(const ir::EffectTree &Root);
/// Joins namesakes, and keeps the few that unlock most, in that order.
void rankMissingSizes(std::vector<result::MissingSize> &All);

} // namespace offload::advice
