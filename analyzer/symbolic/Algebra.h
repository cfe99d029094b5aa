//===- Algebra.h - Looking into and rewriting expressions -----------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

#include <functional>

namespace offload {

/// Calls \p Visit once for each distinct atom, outer ones first, and looks inside an atom if it
/// returns true.
void forEachAtom(const Expr &Value, llvm::function_ref<bool(const Expr &)> Visit);
bool contains(const Expr &Value, const Expr &Atom);

/// Replaces atoms, remembering results, so one object serves many related expressions.
class Rewriter {
public:
  /// \p Replace returns an atom's replacement, or nothing to have its operands rewritten.
  /// With \p Within, values that vary with none of those loops are left alone unseen.
  explicit Rewriter(std::function<std::optional<Expr>(const Expr &)> Replace,
                    std::optional<LoopMask> Within = std::nullopt)
      : Replace(std::move(Replace)), Within(Within) {}
  Expr operator()(const Expr &Value);

private:
  Expr rewrite(const Expr &Value);

  std::function<std::optional<Expr>(const Expr &)> Replace;
  std::optional<LoopMask> Within;
  llvm::SmallDenseMap<uint64_t, Expr, 32> Done;
};

Expr substitute(const Expr &Value, const Expr &Atom, const Expr &Replacement);

/// Element k is the coefficient of Atom^k. Nothing if \p Atom also occurs inside another atom.
std::optional<llvm::SmallVector<Expr, 3>> coefficients(const Expr &Value, const Expr &Atom);

struct Linear {
  Expr Slope, Rest;
};
/// \p Value as Slope * Atom + Rest, if it is of that form.
std::optional<Linear> linearIn(const Expr &Value, const Expr &Atom);
bool isLinearIn(const Expr &Value, const Expr &Atom);

struct Division {
  Expr Quotient, Remainder;
};
/// Polynomial division with integer coefficients: i * m + 2 * i + j by m + 2 is i, remainder j.
Division divide(const Expr &Value, const Expr &Divisor);

Integer constantTerm(const Expr &Value); ///< Rounded down.

/// All of \p Conditions; true if there are none.
Expr allOf(llvm::ArrayRef<Expr> Conditions);

/// The sum of \p Value for Counter in [Begin, End), by Faulhaber's formula. Needs Begin <= End.
/// Nothing if \p Value is no polynomial in \p Counter.
std::optional<Expr> sumOver(const Expr &Value, const Expr &Counter, const Expr &Begin,
                            const Expr &End);

} // namespace offload
