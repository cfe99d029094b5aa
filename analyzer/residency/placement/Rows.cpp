#include "analyzer/residency/placement/Rows.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {

Expr rowOf(const Expr &Offset, const Expr &Stride) {
  for (const Term &Term : Offset.terms()) {
    if (Term.Factors.size() != 1)
      continue;
    const Expr &Choice = Term.Factors.front();
    if (Choice.is(ExprKind::Select))
      return select(Choice.operand(0), rowOf(substitute(Offset, Choice, Choice.operand(1)), Stride),
                    rowOf(substitute(Offset, Choice, Choice.operand(2)), Stride));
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

double roughly(const Expr &Value) {
  static constexpr int64_t Large = 1000;
  Rewriter Fill(
      [](const Expr &Atom) { return Atom.symbol() ? std::optional<Expr>(Large) : std::nullopt; });
  return toDouble(constantTerm(Fill(Value)));
}

} // namespace offload::residency::placement
