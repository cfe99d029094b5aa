//===- Solver.h - Emptiness and projection over the integers --------------===//
//
// Fourier-Motzkin elimination is exact over the integers when, in each pair of
// bounds, one coefficient is 1 (Pugh, "The Omega test", 1991). Nearly all loops
// are like that, and take microseconds here. The rest go to isl. Either way
// every answer is exact.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Variables.h"

namespace offload::polyhedral {

/// One attempt at one question. It throws TooComplex when its budget is spent. The budget counts
/// rows and not seconds, so that answers repeat.
class Solver {
public:
  /// About 20 ms, and several times what a 27-point stencil of unknown sizes takes.
  static constexpr int64_t UsualBudget = 300'000;

  explicit Solver(Variables &Names, BasicSet Given = {}, int64_t Budget = UsualBudget)
      : Names(Names), Given(std::move(Given)), Budget(Budget) {}

  void spend(size_t Operations);
  int64_t budgetLeft() const { return std::max<int64_t>(Budget, 0); }

  bool isEmpty(const BasicSet &Points);
  bool isEmpty(const Set &Points);
  void dropEmpty(Set &Points);
  bool implies(const BasicSet &Points, const Affine &Constraint);
  /// Drops the rows that the others and Given imply.
  void simplify(BasicSet &Points);
  void simplify(Set &Points);

  /// The points for which some values of \p Hidden satisfy \p Points. Given plays no part.
  Set project(BasicSet Points, VariableList Hidden);
  Set project(const Set &Points, const VariableList &Hidden);
  /// Like project, but one piece, which may hold more. If it may, \p IsExact is cleared.
  BasicSet shadow(BasicSet Points, VariableList Hidden, bool *IsExact = nullptr);
  /// Adds the facts and the rows of Given that are linked to its variables.
  BasicSet withAllThatIsKnown(const BasicSet &Points);
  /// The parameters at which \p Points has a point on some trip of the loops around.
  Set projectOntoSizes(const BasicSet &Points);
  /// Replaces each floor of \p Open by a new variable, which joins \p Open. The number of points
  /// stays the same.
  void liftFloors(BasicSet &Points, VariableList &Open);

  Variables &Names;
  BasicSet Given; ///< What holds of the parameters and of the counters around.

private:
  bool isSoleBound(const BasicSet &Points, const Affine &Constraint) const;
  bool eliminateExactly(BasicSet &Points, Variable Name);
  bool eliminateOneExactly(BasicSet &Points, const VariableList *Among);
  void eliminateWithFloors(BasicSet &Points, Variable Name);

  int64_t Budget;
};

} // namespace offload::polyhedral
