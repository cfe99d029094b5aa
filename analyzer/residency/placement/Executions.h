//===- Executions.h - Every way in which each statement is reached --------===//
//
// A directive stands once in the source and runs in every call of its function.
// So the effects of all runs are regrouped here by source statement: one
// instance for each chain of calls that reaches it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Trace.h"
#include "analyzer/polyhedral/Context.h"
#include "analyzer/residency/placement/RowTables.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <deque>
#include <map>

namespace offload::residency::placement {

struct StatementId {
  const ir::SourceFunction *Fn = nullptr;
  unsigned Index = 0;

  const ir::SourceStatement &operator*() const { return (*Fn)[Index]; }
  const ir::SourceStatement *operator->() const { return &**this; }
  auto operator<=>(const StatementId &) const = default;
};

/// Consecutive statements of one block, or a single statement.
struct StatementRange {
  const ir::SourceFunction *Fn = nullptr;
  unsigned First = 0, Last = 0;

  StatementRange() = default;
  StatementRange(StatementId From, unsigned Last) : Fn(From.Fn), First(From.Index), Last(Last) {}
  explicit StatementRange(StatementId Only) : StatementRange(Only, Only.Index) {}

  StatementId first() const { return {Fn, First}; }
  unsigned end() const { return (*Fn)[Last].Next; } ///< Past its last descendant.
  bool holds(StatementId Inner) const {
    return Inner.Fn == Fn && First <= Inner.Index && Inner.Index < end();
  }
  ir::TextRange text() const { return {(*Fn)[First].Start, (*Fn)[Last].Over.End}; }
  /// What lines can be put around. It lacks the directives only of a loop that loses them.
  ir::TextRange frame() const {
    return {first()->HasDirectivesApart ? first()->Over.Begin : first()->Start, text().End};
  }
  /// Those in it that jump out of it.
  std::vector<unsigned> exits() const;
  bool declares() const;
  auto operator<=>(const StatementRange &) const = default;
};

/// What a statement may do to one object.
struct Touch {
  bool Reads = false, Writes = false;
  bool Born = false, Freed = false; ///< A container that may be reallocated is both.
  bool OnlyScalars = true;

  Touch &operator|=(const Touch &Other);
  bool any() const { return Reads || Writes || Born || Freed; }
};

/// The statement that \p Site stands for.
StatementId statementAt(ir::Tracer &Source, const ir::Site &Site);

struct Run;

struct Instance {
  StatementId Source;
  Run *Owner = nullptr;
  unsigned Site = 0;
  Instance *Parent = nullptr;
  /// The statements that it governs, and the bodies of the functions that it calls.
  std::vector<Instance *> Children;
  unsigned Order = 0, OrderEnd = 0; ///< Its descendants have the numbers between.

  // By the statement itself, and not by its children.
  llvm::MapVector<const ir::Object *, Touch> Own;
  bool CallsUnseen = false, Throws = false, Communicates = false;
  /// The regions of its loop, as paths in the tree. A library's loops may add others.
  std::vector<std::vector<const ir::Node *>> Regions;

  bool isBody() const { return Source.Index == 0; }
  bool holds(const Instance &Inner) const { return Order <= Inner.Order && Inner.Order < OrderEnd; }
  ir::Moment before() const { return {Site}; }
};

/// The statements of \p Over that one instance of their block reaches.
llvm::ArrayRef<Instance *> reachedIn(const Instance &Block, StatementRange Over);

/// All that one entry of the program does.
struct Run {
  Run(ir::Tracer &Source, std::unique_ptr<ir::Trace> Made);

  std::unique_ptr<ir::Trace> Trace;
  const RowTables Tables;
  std::unique_ptr<polyhedral::Context> Ctx;
  bool IsMain = false;
  std::deque<Instance> Storage;
  std::vector<Instance *> InOrder, BySite;
  /// How each array is accessed: a bit for each class and size of element.
  llvm::DenseMap<const ir::Object *, uint32_t> Types;
  llvm::DenseMap<Expr, Expr> LeastOfCounters;
  /// The error exits outside any loop, with the tests on the way to each.
  std::vector<std::pair<const Instance *, Expr>> ErrorExits;
  /// For each array that is allocated outside any loop, the tests on the way there.
  llvm::DenseMap<const ir::Object *, std::vector<Expr>> BornUnder;

  /// Whether a pointer that was not followed may make these two, which differ, the same memory.
  bool mayAlias(const ir::Object &Left, const ir::Object &Right) const;
};

inline bool isUnknown(const ir::Object &Array) {
  return Array.Kind == ir::Object::Storage::Foreign || Array.Kind == ir::Object::Storage::Rows;
}

class Executions {
public:
  /// \p Prepare may edit each proof's tree before anything points into it.
  Executions(ir::Tracer &Source, std::function<void(ir::EffectTree &)> Prepare)
      : Source(Source), Prepare(std::move(Prepare)) {}

  /// Adds the runs that can reach \p Callee, if they are new. Fails if one starts in a lambda or a
  /// library, whose statements are not known.
  bool cover(const ir::Function &Callee);
  llvm::ArrayRef<Instance *> instancesOf(StatementId Statement) const;
  /// For each instance of the block of \p Over that reaches any of it, the statements that it does.
  std::vector<llvm::ArrayRef<Instance *>> instancesOf(StatementRange Over) const;
  std::deque<Run> &runs() { return Runs; }

  ir::Tracer &Source;

private:
  void add(const ir::Function &Entry);

  llvm::DenseMap<const ir::Function *, size_t> Covered; ///< With the number of runs at the time.
  llvm::DenseSet<const ir::Function *> Entries;
  std::function<void(ir::EffectTree &)> Prepare;
  std::deque<Run> Runs;
  std::map<StatementId, std::vector<Instance *>> Instances;
};

} // namespace offload::residency::placement
