//===- Domain.h - A nest, made as affine as it can be ---------------------===//
//
// Loops are joined where they walk one range, bounds that depend on data give
// way to limits, and k / m and k % m become counters of their own. The first and
// the last of these keep the number of points; the second only raises it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Lowering.h"
#include "analyzer/polyhedral/nest/Nest.h"

namespace offload::polyhedral {

/// One of the ways to attempt a question.
struct Strategy {
  bool JoinEagerly = false;
  bool BindSizes = false; ///< Gives up the formula for a number.
};
/// Best first.
llvm::ArrayRef<Strategy> strategiesFor(bool HasBoundSize);
bool hasBoundSize(const Nest &Loops, const Bindings &Sizes);

struct DomainRules {
  Strategy How;
  LoopMask Varying = EveryLoop;
  /// Bounds with data that varies with these loops give way to limits.
  LoopMask DataLoops = EveryLoop;
  bool CountsTrips = false; ///< The number of points matters, and not only their Values.
};

struct Domain {
  llvm::SmallVector<Expr, 4> Counters; ///< Those that are not free.
  llvm::SmallVector<Expr, 8> Conditions;
  llvm::SmallVector<Expr, 2> Values;
  llvm::SmallVector<Expr, 2> Radices; ///< See Lowering.
  LoopMask Varying = EveryLoop;
  Quantity Precision;   ///< Not exact if it has points that the nest may lack.
  bool Guessed = false; ///< Values held data, and now hold counters over all that it may be.

  VariableList variables(Variables &Names) const;
  Lowering lowering(Solver &Solve) const;
  /// Disjoint pieces, none of them empty.
  Set points(Workspace &Shared, Solver &Solve, Lowering &Lower) const;
};

/// The rows that hold within \p Around, with the sizes bound if \p How says so.
BasicSet knownWithin(Workspace &Shared, Nest Around, Strategy How, Quantity &Precision);

/// Whether the trips of \p Loop are only known within limits.
bool hasDataBounds(const Range &Loop, LoopMask DataLoops, const Bindings &Sizes);

Domain makeDomain(Workspace &Shared, Solver &Solve, Nest Loops, const DomainRules &Rules);

/// Replaces the data in Values by counters.
void guessData(Domain &Points);

} // namespace offload::polyhedral
