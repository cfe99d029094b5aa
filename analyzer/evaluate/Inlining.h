//===- Inlining.h - How large a callee may be -----------------------------===//
//
// Every tree inlines all that its function calls, so a deep library costs far
// more than its length. Where the sum over a run's trees is too much, the largest
// callees are left out of all of them alike. The choice goes by size and not by
// order, so the small helpers that loops are made of are always followed.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Limits.h"
#include "analyzer/program/Program.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::evaluate {

/// Whether its own statements pass MaxFunctionLength.
bool isTooLong(const program::Definition &Function);

/// Whether no run inlines it, however narrow.
bool isPastLimit(const program::Definition &Function);

/// Whether a walk that has taken \p Steps may enter \p Callee. Loops of floating-point arithmetic
/// are what a forecast is about, so the code that leads to them is the last to be left out.
bool fitsBudget(const program::Definition &Callee, uint64_t Steps);

class Inlining {
public:
  /// For a few trees, which can afford any callee.
  Inlining() = default;
  /// For a run that makes a tree for each of \p Trees.
  Inlining(const program::Program &Linked,
           const llvm::DenseSet<const program::Definition *> &Trees);

  /// Where a call stands. Each allows all that those before it do.
  enum class Site : uint8_t { Outside, InRegion, InKernel };
  /// Whether the tree of \p Root may inline \p Callee.
  bool allows(const program::Definition &Root, const program::Definition &Callee, Site At) const;
  /// Equal for equal limits.
  std::string key() const { return std::to_string(InMain) + " " + std::to_string(Elsewhere); }

private:
  uint64_t InMain = MaxSteps, Elsewhere = MaxSteps; ///< In statements.
};

} // namespace offload::evaluate
