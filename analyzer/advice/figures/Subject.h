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

/// How the work on the subjects is run.
struct Runner {
  /// Runs a job for each index below a count, in any order and on any thread.
  std::function<void(size_t, llvm::function_ref<void(size_t)>)> InParallel;
  /// Runs a job about one function, and returns false if it crashed.
  std::function<bool(const ir::Function &, llvm::function_ref<void()>)> Safely;
};

} // namespace offload::advice
