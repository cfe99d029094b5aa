//===- Holds.h - The stretches over which each array is mapped ------------===//

#pragma once

#include "analyzer/residency/placement/Uses.h"

namespace offload::residency::placement {

/// One instance of a scope, or one life of an array that is mapped from its allocation on.
struct Hold {
  size_t Clause = 0; ///< In Placement::Clauses.
  llvm::ArrayRef<Instance *> Over;
  bool IsWhole = false;
  const Guard *Condition = nullptr;
};

/// What an attempt at a placement has found not to work. The next attempt does without it.
struct Lessons {
  /// The statements across which an array cannot be mapped.
  llvm::DenseMap<const ir::Object *, llvm::SetVector<Instance *>> Barriers;
  llvm::DenseSet<const ir::Object *> NeverInPart;
  std::set<StatementId> Opened; ///< Updates must stand inside these, and not around them.
  bool AreNew = false;
};

/// One attempt at a placement.
struct Layout {
  const Uses &Index;
  Lessons &Learnt;
  Placement Made;
  llvm::MapVector<const ir::Object *, std::vector<Hold>> Holds;

  /// The outermost.
  const Hold *holdAround(const ir::Object *Target, Span Inner) const;
  /// A map or an update of a whole array may not reach beyond a part that is mapped already.
  void noteWholeUse(const ir::Object *Target, Span Where);
};

/// Adds the scopes, and the clauses of the kernels whose arrays no scope holds.
void findScopes(Layout &Into);
/// Adds the updates, and says which way each scope copies.
void findUpdates(Layout &Into);
/// Comes last: it renumbers the clauses.
void dropDeadSends(Layout &From);

/// Whether \p Clause must copy \p Target in, at the instance \p Over of its statements.
bool needsOldValues(const Layout &State, const DataClause &Clause, const ir::Object *Target,
                    llvm::ArrayRef<Instance *> Over);

/// Whether \p Part is nearly as large as \p Whole, which is then the plainer thing to name.
bool isMostOf(const Uses &Index, const Section &Part, const Section &Whole,
              const Instance &Statement);

/// Measuring the accesses of statements evaluates them again. For long ones, that is only done
/// where nothing else will serve.
bool isShort(llvm::ArrayRef<Instance *> Over);

} // namespace offload::residency::placement
