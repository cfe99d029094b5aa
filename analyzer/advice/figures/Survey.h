//===- Survey.h - One function's regions, over all its calls --------------===//
//
// A region is measured in its own function's tree, which gives formulas in that
// function's names, under the sizes that each call supplies. It is measured
// again in the caller's tree where that knows more: overlapping arguments, the
// targets of pointers to functions, the extents of arrays.
//
// A survey shares no context with another, so its figures follow from its
// arguments alone, whichever other functions are surveyed in the same run.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/figures/Reach.h"

namespace offload::advice {

/// How the roots use a function.
struct Usage {
  llvm::ArrayRef<Expr> Sizes;  ///< The symbols of its tree that a call can give numbers to.
  std::vector<Reach> Calls;    ///< Those of distinctCalls().
  std::vector<Reach> OnDevice; ///< Every call that UsesDevice.
  const Root *Own = nullptr;   ///< If it is a root itself, and uses a device.
  /// Whether a loop was met inside a kernel. One that was met nowhere else is no region.
  llvm::function_ref<bool(const ir::RegionMark &)> IsInsideKernel;
};

struct Survey {
  std::vector<result::Region> Regions;
  std::vector<result::Finding> Findings; ///< Of performance.
  std::optional<result::Function> Whole;
};

Survey survey(const Subject &Function, const Usage &Used, const Targets &Machines);

} // namespace offload::advice
