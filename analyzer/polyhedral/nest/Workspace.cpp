#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

bool Workspace::attempt(const BasicSet &Given, llvm::function_ref<void(Solver &)> Work,
                        int64_t Most) {
  // Code that is hard once tends to be so at every loop level. The budget shrinks as hard attempts
  // add up, which limits the time that they take in a whole tree and spares the easy ones.
  constexpr int64_t MostHalvings = 4;
  const int64_t Budget = Most >> std::min(SpentOnHard / (2 * Solver::UsualBudget), MostHalvings);
  Solver Solve(Names, Given, Budget);
  bool Finished = true;
  try {
    Work(Solve);
  } catch (const TooComplex &) {
    Finished = false;
  }
  SpentOnHard += std::max<int64_t>(Budget - Solve.budgetLeft() - (Most >> MostHalvings), 0);
  return Finished;
}

void inherit(Quantity &Figure, const Quantity &Notes) {
  Figure.Exactness = std::max(Figure.Exactness, Notes.Exactness);
  if (Figure.Exactness == Bound::Unknown)
    Figure.Value.reset();
  for (const Remark &Reason : Notes.Reasons)
    Figure.weaken(Notes.Exactness, Reason);
  for (const Remark &Assumption : Notes.Assumptions)
    assume(Figure, Assumption);
  for (const Expr &Condition : Notes.Conditions)
    require(Figure, Condition);
}

void dropImprecision(Quantity &Precision) {
  Precision.Exactness = Bound::Exact;
  Precision.Reasons.clear();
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
