//===- Dump.h - The mapping table and the timeline, as text ---------------===//

#pragma once

#include "analyzer/ir/Effects.h"

#include "llvm/Support/raw_ostream.h"

namespace offload::residency {

/// What each map and copy call of \p Tree does, and then each object's events in order.
void dump(const ir::EffectTree &Tree, llvm::raw_ostream &Out);

} // namespace offload::residency
