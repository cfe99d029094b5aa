//===- Lowering.h - Conditions as sets ------------------------------------===//
//
// A condition may hold choices, minima, maxima and disjunctions, and a piece only
// affine rows. So it is split into cases until each is affine: abs(i - j) < 3
// becomes 0 <= i - j < 3 and 0 < j - i < 3. What stays non-affine is dropped,
// which leaves a superset.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Solver.h"

namespace offload::polyhedral {

class Lowering {
public:
  /// Terms that vary with no loop of \p Varying are parameters.
  Lowering(Solver &Solve, LoopMask Varying) : Solve(Solve), Varying(Varying) {}

  /// The part of \p Within where \p Condition holds, in disjoint pieces, some perhaps empty.
  /// What is not affine is taken to hold, and sets Widened.
  Set narrow(Set Within, const Expr &Condition);

  using CaseVisitor = llvm::function_ref<void(BasicSet, llvm::ArrayRef<Expr>)>;
  /// Splits \p Within until no varying choice, minimum or maximum is left in \p Values.
  void forEachCase(BasicSet Within, llvm::ArrayRef<Expr> Values, CaseVisitor Visit);

  /// Each m for which some counter was written as q * m + r with 0 <= r < m. Comparisons of such a
  /// sum are affine after all, digit by digit.
  llvm::SmallVector<Expr, 2> Radices;
  bool Widened = false;

private:
  Set narrowToNonNegative(Set Within, const Expr &Value);
  Set narrowToEither(Set Within, const Expr &Condition);
  std::optional<Set> compareDigits(const Set &Within, const Expr &Value, const Expr &Radix);

  Solver &Solve;
  LoopMask Varying;
};

} // namespace offload::polyhedral
