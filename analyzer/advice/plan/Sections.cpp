#include "analyzer/advice/plan/Sections.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {

bool isNameable(const Expr &Value) {
  bool Nameable = true;
  forEachAtom(Value, [&](const Expr &Atom) {
    if (Atom.is(ExprKind::Load))
      Nameable &= Atom.operands().size() == 2 && isNameable(Atom.operand(0));
    else if (Atom.symbol())
      Nameable &= Atom.hasRole(Symbol::Role::Size) || Atom.hasRole(Symbol::Role::Counter);
    return !Atom.symbol();
  });
  return Nameable;
}

bool mayBeNegative(const Expr &Value) {
  return llvm::any_of(Value.terms(), [](const Term &Term) { return Term.Coefficient < 0; });
}

std::optional<Expr> extentOf(const ir::Object &Target) {
  return Target.Kind == ir::Object::Storage::Foreign ? std::nullopt : Target.Bytes;
}

Expr rowOf(const Expr &Offset, const Expr &Stride) {
  for (const Term &Term : Offset.terms()) {
    if (Term.Factors.size() != 1)
      continue;
    const Expr &Choice = Term.Factors.front();
    if (!Choice.is(ExprKind::Min) && !Choice.is(ExprKind::Max))
      continue;
    const auto Combine = Choice.is(ExprKind::Max) == (Term.Coefficient > 0) ? max : min;
    std::optional<Expr> Row;
    for (const Expr &Operand : Choice.operands()) {
      const Expr Next = rowOf(substitute(Offset, Choice, Operand), Stride);
      Row = Row ? Combine(*Row, Next) : Next;
    }
    return *Row;
  }
  const Integer Fixed = constantTerm(Offset);
  auto [Row, Column] = divide(Offset - Fixed, Stride);
  const auto Width = Stride.constant();
  if (!Width)
    return Column == 0 && Fixed < 0 ? Row - 1 : Row;
  // On a diagonal, one term moves both: 248*j is row j and 8*j.
  const Expr Whole = Column.denominator() == 1 ? Column : 0;
  for (Term Term : Whole.terms()) {
    const Integer Rows = floorDiv(Term.Coefficient + *Width / 4, *Width);
    if (Rows <= 0 || abs(Term.Coefficient - Rows * *Width) * 4 > *Width)
      continue;
    Term.Coefficient = Rows;
    Row += Expr::polynomial({Term});
    Column = Column - Expr::polynomial({Term}) * Stride;
  }
  if (Column == 0)
    return Row + floorDiv(Expr(Fixed), Stride);
  // With a column that varies, a constant near a multiple of the row is that many rows.
  const Expr Rows = floorDiv(Expr(Fixed + *Width / 2), Stride);
  const Integer Shift = Fixed - *Rows.constant() * *Width;
  return abs(Shift) * 4 <= *Width && roughly(Column) > 0 && Row != 0 ? Row + Rows
                                                                     : floorDiv(Offset, Stride);
}

polyhedral::Section roundToRows(const polyhedral::Section &Part, llvm::ArrayRef<Expr> Strides) {
  if (Strides.empty())
    return Part;
  const Expr &Stride = Strides.front();
  const Expr First = rowOf(Part.Begin, Stride) * Stride;
  const Expr Last = rowOf(Part.End - 1, Stride) * Stride;
  if (First != Last)
    return {First, Last + Stride};
  const auto Inner = roundToRows({Part.Begin - First, Part.End - First}, Strides.drop_front());
  return {First + Inner.Begin, First + Inner.End};
}

polyhedral::Section roundToElements(const polyhedral::Section &Part, const ir::Object &Target) {
  const int64_t Bytes = std::max<int64_t>(Target.ElementBytes, 1);
  auto Excess = [&](const Expr &Offset) { return mod(Offset, Bytes).smallConstant().value_or(0); };
  return {Part.Begin - Excess(Part.Begin), Part.End + Excess(-Part.End)};
}

bool covers(const polyhedral::Section &Outer, const polyhedral::Section &Inner) {
  return (Inner.Begin - Outer.Begin).smallConstant().value_or(-1) >= 0 &&
         (Outer.End - Inner.End).smallConstant().value_or(-1) >= 0;
}

double roughly(const Expr &Value) {
  static constexpr int64_t Large = 1000;
  Rewriter Fill(
      [](const Expr &Atom) { return Atom.symbol() ? std::optional<Expr>(Large) : std::nullopt; });
  return toDouble(constantTerm(Fill(Value)));
}

} // namespace offload::advice::plan
