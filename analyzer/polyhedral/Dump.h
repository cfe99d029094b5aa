//===- Dump.h - What each region touches, as text for debugging -----------===//

#pragma once

#include "analyzer/ir/Effects.h"

#include "llvm/Support/raw_ostream.h"

namespace offload::polyhedral {

/// For each region of \p Tree, the section of each array that it reads and that it writes.
void dump(const ir::EffectTree &Tree, llvm::raw_ostream &Out);

} // namespace offload::polyhedral
