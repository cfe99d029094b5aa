//===- Workspace.h - The state behind a Context ---------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Solver.h"
#include "analyzer/polyhedral/nest/TreeIndex.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload::polyhedral {

class Workspace {
  /// What its siblings have in common, on whichever threads they are.
  struct Family {
    explicit Family(const ir::EffectTree &Tree) : Index(Tree) {}

    const TreeIndex Index;
    std::mutex Guard;
    llvm::DenseMap<std::pair<const char *, uint64_t>, std::shared_ptr<const void>> Memo;
  };
  const std::shared_ptr<Family> Siblings;

public:
  Workspace(const ir::EffectTree &Tree, const Bindings &Sizes)
      : Siblings(std::make_shared<Family>(Tree)), Tree(Tree), Sizes(Sizes) {}
  Workspace(const Workspace &Sibling, const Bindings &Sizes)
      : Siblings(Sibling.Siblings), Tree(Sibling.Tree), Sizes(Sizes) {}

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

  /// Computes a value once for all siblings with the same sizes. \p Compute gets a workspace of its
  /// own, so the value is the same whichever asks first.
  template <class Function> const auto &rememberForSiblings(Function Compute) {
    using Result = decltype(Compute(*this));
    static const char Caller = 0;
    const std::pair Key(&Caller, identityOf(Sizes));
    std::unique_lock Alone(Siblings->Guard);
    if (!Siblings->Memo.contains(Key)) {
      Alone.unlock(); // A crash must not leave it locked.
      Workspace Fresh(*this, Sizes);
      auto Made = std::make_shared<const Result>(Compute(Fresh));
      Alone.lock();
      Siblings->Memo.try_emplace(Key, std::move(Made));
    }
    return *static_cast<const Result *>(Siblings->Memo.at(Key).get());
  }

  const ir::EffectTree &Tree;
  const Bindings &Sizes;
  const TreeIndex &Index = Siblings->Index;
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
