//===- Prover.h - Whether an expression is never negative -----------------===//
//
// The one prover beside the integer solver: quick, incomplete, and fit for
// polynomials. It keeps expressions plain, and bounds subscripts.
//
// i / 2 is a choice between two roundings until i is known not to be negative.
// Sizes may be assumed non-negative, or large; each assumption that a proof
// rests on is recorded, and none is made against a size's known value.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Bindings.h"

namespace offload {

class Prover {
public:
  /// Without \p Assumed, nothing is assumed. With \p AnySize, no choice is settled by an
  /// assumption.
  Prover(const Bindings &Sizes, std::vector<Expr> *Assumed, bool AnySize = false)
      : Sizes(Sizes), Assumed(Assumed), AnySize(AnySize) {}

  /// The facts of an inner scope, which add to these.
  Prover given(const Expr &Condition) const;
  Prover givenCounter(const Expr &Counter, const Expr &Begin, std::optional<Expr> End) const;

  /// With \p AtLargeSizes, n - 2 counts as proved.
  bool isNonNegative(const Expr &Value, bool AtLargeSizes) const;
  /// Whether \p Condition holds for the sizes' known values, which is then assumed.
  std::optional<bool> decide(const Expr &Condition) const;
  /// Takes \p Condition for granted, unless a size's known value is against it.
  bool assume(const Expr &Condition) const;
  /// Whether \p Condition holds on every trip of the loops around, or on none.
  std::optional<bool> prove(const Expr &Condition) const;
  /// Settles the roundings of divisions in \p Value; with \p Clamps, also max(0, n - 2) and the
  /// like.
  Expr simplify(const Expr &Value, bool Clamps) const;
  /// One step of simplify, for a Rewriter that outlives one value. \p Inner is that Rewriter.
  std::optional<Expr> settle(const Expr &Atom, bool Clamps,
                             llvm::function_ref<Expr(const Expr &)> Inner) const;

private:
  class Attempt;
  struct Range {
    Expr Counter, Begin;
    std::optional<Expr> End;
  };

  const Bindings &Sizes;
  std::vector<Expr> *Assumed;
  bool AnySize;
  std::vector<Range> Counters; ///< Outermost first.
  std::vector<Expr> Known;     ///< Each is not negative.
};

/// Whether \p Value could be below zero although none of its symbols is.
bool mayBeNegative(const Expr &Value);

} // namespace offload
