//===- Workspace.h - The state behind a Context ---------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Solver.h"
#include "analyzer/polyhedral/nest/TreeIndex.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload::polyhedral {

class Workspace {
  const std::shared_ptr<const TreeIndex> SharedIndex;

public:
  Workspace(const ir::EffectTree &Tree, const Bindings &Sizes)
      : SharedIndex(std::make_shared<TreeIndex>(Tree)), Tree(Tree), Sizes(Sizes) {}
  Workspace(const Workspace &Sibling, const Bindings &Sizes)
      : SharedIndex(Sibling.SharedIndex), Tree(Sibling.Tree), Sizes(Sizes) {}

  /// Runs \p Work with a new solver, and says whether it finished.
  bool attempt(const BasicSet &Given, llvm::function_ref<void(Solver &)> Work,
               int64_t Most = Solver::UsualBudget);

  /// Computes a value once for each \p Key and place of call.
  template <class Function> const auto &remember(uint64_t Key, Function Compute) {
    using Result = decltype(Compute());
    static const char Caller = 0;
    if (auto Known = Memo.find({&Caller, Key}); Known != Memo.end())
      return *static_cast<const Result *>(Known->second.get());
    auto Made = std::make_shared<const Result>(Compute());
    return *static_cast<const Result *>(
        Memo.try_emplace({&Caller, Key}, std::move(Made)).first->second.get());
  }

  /// The same for a step of an attempt, under what \p Solve is given. A step that ran out of budget
  /// is not tried again with less.
  template <class Function> const auto &remember(Solver &Solve, uint64_t Key, Function Compute) {
    Key = mixHash(Key, Solve.Given.hash());
    const int64_t Left = Solve.budgetLeft();
    const auto &[Result, Cost] = remember(Key, [&] {
      if (Left <= TooLittle.lookup(Key))
        Solve.spend(Left + 1);
      try {
        auto Made = Compute();
        return std::pair(std::move(Made), Left - Solve.budgetLeft());
      } catch (const TooComplex &) {
        TooLittle[Key] = Left;
        throw;
      }
    });
    // Else an attempt that is too large would only give up later.
    if (Solve.budgetLeft() == Left)
      Solve.spend(Cost / 2);
    return Result;
  }

  const ir::EffectTree &Tree;
  const Bindings &Sizes;
  const TreeIndex &Index = *SharedIndex;
  Variables Names;

private:
  llvm::DenseMap<std::pair<const char *, uint64_t>, std::shared_ptr<const void>> Memo;
  llvm::DenseMap<uint64_t, int64_t> TooLittle; ///< The largest budget with which each step failed.
  int64_t SpentOnHard = 0;
};

/// A key for remember.
inline uint64_t keyOf(ir::Path Subject) {
  return Subject.empty() ? 0 : reinterpret_cast<uintptr_t>(Subject.back());
}

/// Adds the bound, reasons, assumptions and conditions of \p Notes to \p Figure. Throughout this
/// folder, a Quantity named Precision carries only those.
void inherit(Quantity &Figure, const Quantity &Notes);
/// Makes \p Precision exact again, and keeps its assumptions and conditions.
void dropImprecision(Quantity &Precision);
void assume(Quantity &Figure, const Remark &Assumption);
void require(Quantity &Figure, const Expr &Condition);

} // namespace offload::polyhedral
