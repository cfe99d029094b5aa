//===- Bounds.h - One variable's range within a piece ---------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Variables.h"

namespace offload::polyhedral {

/// Both ends are inclusive.
struct Bounds {
  llvm::SmallVector<Affine, 2> Lower, Upper;
};

/// \p Name must not occur inside a floor of \p Constraints.
inline Bounds boundsOf(Variables &Names, llvm::ArrayRef<Affine> Constraints, Variable Name) {
  Bounds Found;
  for (const Affine &Constraint : Constraints) {
    if (const int64_t By = Constraint.coefficient(Name); By > 0)
      Found.Lower.push_back(-1 * Names.floor(Constraint.without(Name), By));
    else if (By < 0)
      Found.Upper.push_back(Names.floor(Constraint.without(Name), -By));
  }
  return Found;
}

/// The minimum or maximum, as \p Pick says, of at least one form.
inline Expr tightest(const Variables &Names, llvm::ArrayRef<Affine> Forms,
                     Expr (*Pick)(const Expr &, const Expr &)) {
  Expr Best = Names.toExpr(Forms.front());
  for (const Affine &Next : Forms.drop_front())
    Best = Pick(Best, Names.toExpr(Next));
  return Best;
}

} // namespace offload::polyhedral
