//===- Survey.h - The figures of every region and function ----------------===//
//
// A region is measured in its own function's tree, which gives formulas in that
// function's names, under the sizes that each call supplies. It is measured
// again in the caller's tree where that knows more: overlapping arguments, the
// targets of pointers to functions, the extents of arrays.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "analyzer/ir/Code.h"
#include "analyzer/ir/Effects.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::advice {

/// A function with its own tree.
struct Subject {
  const ir::Function *Code = nullptr;
  const ir::EffectTree *Tree = nullptr;
  bool IsRoot = false;           ///< Nobody calls it, and its Call nodes have sizes.
  bool Reported = false;         ///< Else it only supplies sizes and data to others.
  bool HasUnseenCallers = false; ///< Its address is taken, or it is recursive.
  unsigned Namesake = 1;         ///< See program::Definition.
};

/// How the work on the subjects is run.
struct Runner {
  /// Runs a job for each index below a count, in any order and on any thread.
  std::function<void(size_t, llvm::function_ref<void(size_t)>)> InParallel;
  /// Runs a job about one function, and returns false if it crashed.
  std::function<bool(const ir::Function &, llvm::function_ref<void()>)> Safely;
};

/// Adds the regions, functions and findings of \p Subjects to \p Out. \p InsideKernels are loops
/// that were met inside a kernel; one that was met nowhere else is no region.
void survey(llvm::ArrayRef<Subject> Subjects,
            const llvm::DenseSet<const ir::RegionMark *> &InsideKernels, const Targets &For,
            const Runner &Run, result::Result &Out);

} // namespace offload::advice
