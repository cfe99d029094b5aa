#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

bool Workspace::attempt(const Piece &Given, llvm::function_ref<void(Solver &)> Work) {
  // Code that is too complex once tends to be so at every loop level. Shrinking the budget keeps
  // the time spent on a whole tree's failures to a few usual budgets.
  constexpr unsigned MostHalvings = 5;
  Solver Solve(Names, Given, Solver::UsualBudget >> std::min(Failures / 2, MostHalvings));
  try {
    Work(Solve);
    return true;
  } catch (const TooComplex &) {
    Failures += Solve.isSpent();
    return false;
  }
}

void inherit(Quantity &Figure, const Quantity &Notes) {
  Figure.Is = std::max(Figure.Is, Notes.Is);
  if (Figure.Is == Bound::Unknown)
    Figure.Value.reset();
  for (const Remark &Reason : Notes.Reasons)
    Figure.weaken(Notes.Is, Reason);
  for (const Remark &Assumption : Notes.Assumptions)
    assume(Figure, Assumption);
  for (const Expr &Condition : Notes.Conditions)
    require(Figure, Condition);
}

void assume(Quantity &Figure, const Remark &Assumption) {
  if (!llvm::is_contained(Figure.Assumptions, Assumption))
    Figure.Assumptions.push_back(Assumption);
}

void require(Quantity &Figure, const Expr &Condition) {
  if (Condition != 1 && !llvm::is_contained(Figure.Conditions, Condition))
    Figure.Conditions.push_back(Condition);
}

} // namespace offload::polyhedral
