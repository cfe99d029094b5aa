//===- Subject.h - A function that advice is given about ------------------===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "analyzer/ir/Code.h"
#include "analyzer/ir/Effects.h"

namespace offload::advice {

/// A function with its own tree.
struct Subject {
  const ir::Function *Code = nullptr;
  const ir::EffectTree *Tree = nullptr;
  bool IsRoot = false;           ///< Nobody calls it, and its Call nodes have sizes.
  bool Reported = false;         ///< Else it only supplies sizes and data to others.
  bool HasUnseenCallers = false; ///< Its address is taken, or it is recursive.
};

} // namespace offload::advice
