//===- Finish.h - What only the whole tree can tell -----------------------===//

#pragma once

#include "analyzer/ir/Effects.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::evaluate {

/// Marks updates and live results, and simplifies subscripts and bounds by the loops around them.
void finish(ir::EffectTree &Tree, const Prover &Known,
            llvm::function_ref<bool(unsigned Liveness)> IsLive);

} // namespace offload::evaluate
