//===- Figure.cpp - A quantity as it is reported and saved ----------------===//

#include "analyzer/result/Figure.h"

#include "analyzer/result/FormulaText.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::result {

template <typename T> static void appendNew(std::vector<T> &To, const std::vector<T> &More) {
  for (const T &Item : More)
    if (!llvm::is_contained(To, Item))
      To.push_back(Item);
}

/// Where the first value in \p Formula arose that has no name in the program, if there is one.
static std::optional<Location> firstNamelessValue(const Expr &Formula) {
  std::optional<Location> Found;
  forEachAtom(Formula, [&](const Expr &Atom) {
    if (!Found && Atom.is(ExprKind::Symbol) && Atom.symbol()->Name == NamelessValue)
      Found = Atom.symbol()->Where;
    return !Found;
  });
  return Found;
}

Figure Figure::of(const Quantity &Measured, const Bindings &Sizes) {
  Figure F(std::nullopt, "", Measured.Exactness);
  appendNew(F.Reasons, Measured.Reasons);
  if (Measured.Exactness == Bound::Unknown)
    return F;
  const Expr Shown = leadingPiece(Measured.Formula, Sizes);
  F.Value = Measured.Value;
  F.Formula = toString(Shown);
  if (F.Value)
    return F;
  if (const auto Where = firstNamelessValue(Shown))
    return unknown({*Where, "it depends on a value that was not followed"});
  std::set<std::string> Unbound;
  for (const Expr &Size : sizesIn(Measured.Formula))
    if (!Sizes.evaluate(Size))
      Unbound.insert(toString(Size));
  F.Unbound.assign(Unbound.begin(), Unbound.end());
  return F;
}

Figure Figure::exact(const Integer &Value) { return {Value, toString(Value), Bound::Exact}; }

Figure Figure::unknown(Remark Reason) {
  Figure F(std::nullopt, "", Bound::Unknown);
  F.Reasons.push_back(std::move(Reason));
  return F;
}

Figure operator+(const Figure &Left, const Figure &Right) {
  Figure Sum(std::nullopt, "", std::max(Left.Exactness, Right.Exactness));
  for (const Figure *Part : {&Left, &Right}) {
    appendNew(Sum.Reasons, Part->Reasons);
    appendNew(Sum.Unbound, Part->Unbound);
  }
  if (Sum.Exactness == Bound::Unknown)
    return Sum;
  if (Left.Value && Right.Value)
    Sum.Value = *Left.Value + *Right.Value;
  Sum.Formula = addFormulas(Left.Formula, Right.Formula);
  return Sum;
}

} // namespace offload::result
