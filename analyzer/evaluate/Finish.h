//===- Finish.h - What only the whole tree can tell -----------------------===//

#pragma once

#include "analyzer/evaluate/Facts.h"
#include "analyzer/ir/Effects.h"

namespace offload::evaluate {

/// Marks updates and live results, and simplifies subscripts and bounds by the loops around them.
void finish(ir::EffectTree &Tree, const Facts &Known,
            llvm::function_ref<bool(unsigned Liveness)> IsLive);

} // namespace offload::evaluate
