//===- Verify.h - What later stages take for granted of both IR levels ----===//

#pragma once

#include "analyzer/ir/Code.h"
#include "analyzer/ir/Effects.h"

namespace offload::ir {

/// Every kind is known and has its operands, and every local exists.
bool isWellFormed(const Unit &Summary);

/// The places where \p Tree breaks what Effects.h promises: values vary only with the loops around
/// them, and pointers lead to its own objects. `--dump effects` prints them.
std::vector<Remark> findFaults(const EffectTree &Tree);

} // namespace offload::ir
