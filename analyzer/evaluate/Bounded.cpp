#include "analyzer/evaluate/Bounded.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

/// A boundary test in three dimensions has about 10 parts.
static constexpr unsigned MaxChoiceParts = 40;

Expr bounded(const Expr &Value, ir::Type Ty, Symbols &Names) {
  if (Value.height() < 2)
    return Value;
  unsigned Parts = 0;
  forEachAtom(Value, [&](const Expr &Atom) {
    Parts += Atom.isCondition() || Atom.is(ExprKind::Select);
    return Parts <= MaxChoiceParts && !Atom.symbol();
  });
  if (Parts <= MaxChoiceParts)
    return Value;
  const Expr Whole = Names.apply(ir::Op::Math, Ty, {Value}, "choice");
  return Value.isCondition() ? isTrue(Whole) : Whole;
}

} // namespace offload::evaluate
