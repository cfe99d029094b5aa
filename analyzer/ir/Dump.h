//===- Dump.h - Both IR levels as text, for debugging ---------------------===//

#pragma once

#include "analyzer/ir/Code.h"
#include "analyzer/ir/Effects.h"

#include "llvm/Support/raw_ostream.h"

namespace offload::ir {

void dump(const Unit &Summary, llvm::raw_ostream &Out);
void dump(const EffectTree &Tree, llvm::raw_ostream &Out);

} // namespace offload::ir
