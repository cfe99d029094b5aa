//===- Interpreter.h - The truth about a small tree, by running it --------===//

#pragma once

#include "analyzer/ir/Walk.h"

namespace offload::test {

/// Of a loop or of the whole tree. Each figure is the largest over its executions.
struct Truth {
  int64_t Executions = 0;
  int64_t BytesIn = 0, BytesOut = 0, Flops = 0;
  int64_t WrittenSpan = 0; ///< Summed over the objects.
  bool Conflict = false;   ///< Two trips touched one element, and one wrote it.
};

/// By loop node; the whole tree's is under null. Loads give a number in [0, 4) that depends on
/// their offset alone.
std::map<const ir::Node *, Truth> run(const ir::EffectTree &Tree, const Bindings &Sizes);

} // namespace offload::test
