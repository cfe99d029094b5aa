//===- Nest.h - The loops and branches around something -------------------===//
//
// A nest is a path through the tree as plain expressions, which can be rewritten
// before they become a set. A condition on data is left out, so a nest may have
// points that the program does not reach, but never lacks one.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

struct Range {
  Expr Counter, Begin, End;
  const ir::Node *Source = nullptr; ///< The loop that it is all or part of, if there is one.
  Location Where;

  static Range of(const ir::Node &Loop);
};

struct Nest {
  llvm::SmallVector<Range, 4> Ranges; ///< Outermost first.
  /// The first Free counters stand for one trip each. The others run through their ranges.
  unsigned Free = 0;
  llvm::SmallVector<Expr, 2> Conditions; ///< None depends on data.
  llvm::SmallVector<Expr, 2> Values;     ///< What is wanted at each point: subscripts, or a weight.

  /// These two see the bounds, the conditions and the values, but not the ranges' own counters.
  void forEachExpr(llvm::function_ref<void(Expr &)> Visit);
  bool anyExpr(llvm::function_ref<bool(const Expr &)> Wanted) const;
  void substitute(const Expr &Counter, const Expr &Replacement);
  uint64_t hash() const;
};

/// The loops and branches of \p Steps that lead to \p Inner. Those that leave in doubt whether it
/// runs weaken \p Precision.
Nest nestOf(Workspace &Shared, ir::Path Steps, const ir::Node *Inner, Quantity &Precision);

/// What holds while some code runs, from the loops and branches around it.
struct Frame {
  Nest Around;
  LoopMask Inner = EveryLoop; ///< The loops that are not among those.
  Quantity Precision;         ///< Whether every trip of them is certain to reach the code.
  uint64_t Hash = 0;
};

/// The frame of \p Inner, which is directly inside \p Steps. Without \p Inner, the last step must
/// not be a branch.
const Frame &frameOf(Workspace &Shared, ir::Path Steps, const ir::Node *Inner);
const Frame &frameOf(Workspace &Shared, ir::Path Subject);

/// The rows that hold at every point of \p Around.
BasicSet knownWithin(Variables &Names, const Nest &Around);
/// Appends the bounds and the values: where a size stands for an amount, and not for a choice.
void collectExtents(const Nest &Loops, llvm::SmallVectorImpl<Expr> &Into);
/// Drops the ranges and conditions that have no bearing on the counters in Values.
Nest connectedPart(Nest Whole);
/// Replaces the bound sizes by their numbers, and requires of \p Precision that they are those.
Expr bindSizes(const Expr &Value, const Bindings &Sizes, Quantity &Precision);

} // namespace offload::polyhedral
