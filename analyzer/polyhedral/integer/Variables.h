//===- Variables.h - What the unknowns of affine forms stand for ----------===//
//
// A variable is a counter, the floor of an affine form over a constant, or a
// parameter. A parameter is any expression that does not vary, such as n * m or
// min(n, m), of which the solver knows only a few facts. Floors are functions
// and not existentials, so a row can be negated as it stands.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Affine.h"
#include "analyzer/symbolic/Expr.h"

#include <deque>

namespace offload::polyhedral {

/// The loop with which this folder's own counters vary. No real nest is so deep.
constexpr LoopMask OwnLoop = loopBit(63);
constexpr LoopMask EveryLoop = ~LoopMask{0};

/// A counter that is the same for the same \p Key.
Expr ownCounter(uint64_t Key, LoopMask Loops = OwnLoop);
/// Throws TooComplex if \p Value does not fit.
int64_t asWord(const Integer &Value);

/// The greatest common divisor of \p Start and the coefficients of \p Value; 1 if it has fractions.
Integer contentOf(const Expr &Value, Integer Start = Integer(0));

class Variables {
public:
  struct Quotient {
    Affine Dividend;
    int64_t Divisor = 1;
  };

  Variable variableFor(const Expr &Value);
  Variable fresh();
  /// Nothing unless \p Value is affine in the counters of the loops in \p Varying.
  std::optional<Affine> toAffine(const Expr &Value, LoopMask Varying);
  /// For a \p Value whose every term counts as a counter or a parameter.
  Affine toAffine(const Expr &Value) { return *toAffine(Value, 0); }
  Affine floor(const Affine &Dividend, int64_t Divisor);

  const Expr &value(Variable Name) const { return All[Name].Value; }
  const Quotient *quotient(Variable Name) const { return Floors[Name]; }
  /// Rows that hold by what the variable stands for.
  llvm::ArrayRef<Affine> facts(Variable Name) const { return All[Name].Facts; }
  size_t size() const { return All.size(); }

  Expr toExpr(const Affine &Form) const;
  Expr toCondition(const BasicSet &Points) const;
  Expr toCondition(const Set &Points) const;

  /// Whether any of \p Names occurs in \p Form, directly or inside a floor.
  bool mentions(const Affine &Form, llvm::ArrayRef<Variable> Names) const;
  bool mentionsInFloor(const Affine &Form, llvm::ArrayRef<Variable> Names) const;
  /// Whether it has a parameter that changes with the loops around, in a way that is not known
  /// here.
  bool hasHiddenVariation(const Affine &Form) const;
  Affine substitute(const Affine &Form, Variable Name, const Affine &Replacement);
  BasicSet substitute(const BasicSet &Points, Variable Name, const Affine &Replacement);
  /// An equivalent row with fewer floors: t <= floor(n / 3) is 3 * t <= n.
  Affine unfold(Affine Constraint) const;

  /// The solver's answers so far, which hold for as long as the variables keep their meaning.
  llvm::DenseMap<uint64_t, bool> Emptiness;

private:
  struct Meaning {
    Expr Value;
    std::optional<Quotient> Floor;
    std::vector<Affine> Facts;
  };

  std::optional<Affine> monomialToAffine(llvm::ArrayRef<Expr> Factors, LoopMask Varying);
  std::optional<Affine> fractionToAffine(const Expr &Value, LoopMask Varying);
  Variable floorVariable(const Affine &Dividend, int64_t Divisor);

  std::deque<Meaning> All;
  std::vector<const Quotient *> Floors;  ///< Those of All, where they are quick to reach.
  llvm::DenseMap<uint64_t, Affine> Sums; ///< The forms of the sums that were met.
  llvm::DenseMap<uint64_t, Variable> ByHash;
};

} // namespace offload::polyhedral
