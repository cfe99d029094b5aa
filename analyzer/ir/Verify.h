//===- Verify.h - What the evaluator takes for granted of a unit ----------===//

#pragma once

#include "analyzer/ir/Code.h"

namespace offload::ir {

/// Every kind is known and has its operands, and every local exists.
bool isWellFormed(const Unit &Summary);

} // namespace offload::ir
