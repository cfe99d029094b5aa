#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Kind = ExprKind;

/// The range of a short is worth a mention in a formula; that of an int is not.
constexpr int64_t WidestUsefulLimit = 1 << 24;

using End = std::optional<Expr>;

End ofBoth(const End &Left, const End &Right, Expr (*Combine)(const Expr &, const Expr &)) {
  return Left && Right ? End(Combine(*Left, *Right)) : std::nullopt;
}

End ofEither(const End &Left, const End &Right, Expr (*Combine)(const Expr &, const Expr &)) {
  return Left && Right ? Combine(*Left, *Right) : Left ? Left : Right;
}

Limits limitsOfSum(const Expr &Value, LoopMask Loops) {
  Limits Sum{0, 0};
  for (const Term &Term : Value.terms()) {
    const Expr Product = Expr::polynomial({Term});
    Limits Part{Product, Product};
    if (variesWithData(Product, Loops)) {
      if (Term.Factors.size() != 1 || Value.denominator() != 1)
        return {};
      const Limits Limits = limitsOf(Term.Factors.front(), Loops);
      Part = {ofBoth(Limits.Least, Term.Coefficient, operator*),
              ofBoth(Limits.Most, Term.Coefficient, operator*)};
      if (Term.Coefficient < 0)
        std::swap(Part.Least, Part.Most);
    }
    Sum = {ofBoth(Sum.Least, Part.Least, operator+), ofBoth(Sum.Most, Part.Most, operator+)};
  }
  return Sum;
}

Limits limitsOfType(const Symbol &Name) {
  auto Useful = [](int64_t Limit) {
    return Limit >= -WidestUsefulLimit && Limit <= WidestUsefulLimit ? End(Limit) : std::nullopt;
  };
  return Name.Limits ? Limits{Useful(Name.Limits->Least), Useful(Name.Limits->Most)} : Limits();
}

/// The distance from one row of the array to the next, if \p Offset walks rows.
std::optional<Expr> rowLength(const ir::Access &Touch, const Expr &Offset) {
  const auto &Strides = Touch.At.Target->Strides;
  if (!Strides.empty())
    return Strides.back();
  // The row is the innermost thing that varies, besides the column.
  std::optional<Expr> Row;
  forEachAtom(Offset, [&](const Expr &Atom) {
    if (Atom.loops() && (!Row || Atom.loops() > Row->loops()))
      Row = Atom;
    return false;
  });
  const auto Form = Row ? linearIn(Offset, *Row) : std::nullopt;
  return Form ? End(Form->Slope) : std::nullopt;
}

/// A loop that walks along a row stays within it, and any loop within its array.
std::optional<Quantity> tripsWithinArray(const ir::Loop &Repeated, const ir::Node &Where,
                                         bool ByRow) {
  const auto *Touch = Where.as<ir::Access>();
  const auto Form = Touch ? linearIn(Touch->At.Offset, Repeated.Counter) : std::nullopt;
  const auto Step = Form ? Form->Slope.smallConstant() : std::nullopt;
  if (!Step || *Step <= 0 || (Form->Rest.loops() & loopsFrom(Repeated.Depth)))
    return std::nullopt;
  const End Room = ByRow ? rowLength(*Touch, Form->Rest) : Touch->At.Target->Bytes;
  if (!Room || Room->loops() || (ByRow && Repeated.Begin.loops()))
    return std::nullopt;
  Quantity Most{.Formula = ceilDiv(*Room, *Step)};
  if (!ByRow)
    return Most;
  // A short step between rows, as in x[i + k], is a sliding window and no row.
  constexpr int64_t ShortestRow = 4;
  if (auto Number = Most.Formula.constant();
      Number ? *Number < ShortestRow : signAtLargeSizes(*Room).value_or(1) < 0)
    return std::nullopt;
  assume(Most, {Where.Where, "the loop stays within one row of '" + Touch->At.Target->Name + "'"});
  return Most;
}

/// One of the ranges [f(c), f(c + 1)) is no longer than all of them together.
std::optional<Quantity> tripsOfAllRanges(const ir::Loop &Inner, const ir::Node *Around) {
  const ir::Loop *Outer = Around ? Around->as<ir::Loop>() : nullptr;
  if (!Outer || substitute(Inner.Begin, Outer->Counter, Outer->Counter + 1) != Inner.End)
    return std::nullopt;
  Quantity Most{.Formula = substitute(Inner.Begin, Outer->Counter, Outer->End) -
                           substitute(Inner.Begin, Outer->Counter, Outer->Begin)};
  if (Most.Formula.loops())
    return std::nullopt;
  assume(Most, neverDecreases(Inner.Begin, Around->Where));
  return Most;
}

} // namespace

bool anyAtom(const Expr &Value, llvm::function_ref<bool(const Expr &)> Wanted) {
  bool Found = false;
  forEachAtom(Value, [&](const Expr &Atom) { return !(Found = Found || Wanted(Atom)); });
  return Found;
}

bool isData(const Expr &Atom) {
  if (Atom.hasRole(Symbol::Role::Size)) // It may be read anew on each trip.
    return Atom.loops() != 0;
  return Atom.symbol() && !Atom.hasRole(Symbol::Role::Counter);
}

bool hasUnboundTrips(const Expr &Value, const Bindings &Sizes) {
  return Value.mentions(Symbol::Role::Trips) && anyAtom(Value, [&](const Expr &Atom) {
           return Atom.hasRole(Symbol::Role::Trips) && !Sizes.find(Atom);
         });
}

Expr withoutData(const Expr &Condition, const Bindings &Sizes) {
  if (Condition.is(Kind::And) || Condition.is(Kind::Or)) {
    llvm::SmallVector<Expr, 4> Parts;
    for (const Expr &Part : Condition.operands())
      Parts.push_back(withoutData(Part, Sizes));
    return Condition.withOperands(Parts);
  }
  // Fixed data that a counter is compared with is a size like any other.
  if (Condition.loops())
    return variesWithData(Condition, EveryLoop) ? 1 : Condition;
  return anyAtom(Condition, isData) && anyAtom(Sizes.apply(Condition), isData) ? 1 : Condition;
}

Limits limitsOf(const Expr &Value, LoopMask Loops) {
  if (!variesWithData(Value, Loops))
    return {Value, Value};
  if (Value.symbol())
    return limitsOfType(*Value.symbol());
  if (Value.isCondition())
    return {0, 1};
  if (Value.is(Kind::Sum))
    return limitsOfSum(Value, Loops);

  const auto Last = Value.operands().take_back(2);
  const Limits Left = limitsOf(Last[0], Loops), Right = limitsOf(Last[1], Loops);
  switch (Value.kind()) {
  case Kind::Min:
    return {ofBoth(Left.Least, Right.Least, min), ofEither(Left.Most, Right.Most, min)};
  case Kind::Max:
    return {ofEither(Left.Least, Right.Least, max), ofBoth(Left.Most, Right.Most, max)};
  case Kind::Select:
    return {ofBoth(Left.Least, Right.Least, min), ofBoth(Left.Most, Right.Most, max)};
  case Kind::Mod:
    return {0, ofBoth(Right.Most, 1, operator-)};
  default:
    if (variesWithData(Last[1], Loops))
      return {};
    return {ofBoth(Left.Least, Last[1], floorDiv), ofBoth(Left.Most, Last[1], floorDiv)};
  }
}

void limitData(Quantity &Figure, LoopMask Loops, const Location &Where) {
  if (!variesWithData(Figure.Formula, Loops))
    return;
  const auto Most = limitsOf(Figure.Formula, Loops).Most;
  Figure.Formula = Most.value_or(0);
  Figure.weaken(Most ? Bound::Upper : Bound::Unknown,
                {Where, "the amount differs from trip to trip of this loop, and depends on data"});
}

Remark neverDecreases(const Expr &Start, const Location &Where) {
  std::string Name = "the start of the inner loop";
  forEachAtom(Start, [&](const Expr &Atom) {
    if (Atom.is(Kind::Load) && Atom.loops())
      Name = "'" + Atom.symbol()->Name + "'";
    return !Atom.symbol();
  });
  return {Where, Name + " never decreases"};
}

const std::optional<Quantity> &mostTrips(Workspace &Shared, const ir::Node &Loop) {
  return Shared.remember(keyOf(&Loop), [&]() -> std::optional<Quantity> {
    const auto &Repeated = *Loop.as<ir::Loop>();
    for (const bool ByRow : {true, false}) {
      for (const ir::Node &Node : Repeated.Body)
        if (auto Most = tripsWithinArray(Repeated, Node, ByRow))
          return Most;
      if (auto Most = tripsOfAllRanges(Repeated, Shared.Index.loopAround(&Loop)))
        return Most;
    }
    return std::nullopt;
  });
}

std::optional<bool> holdsAtLargeSizes(const Expr &Condition, const Bindings &Sizes,
                                      llvm::ArrayRef<Expr> Extents) {
  if (Condition.is(Kind::And) || Condition.is(Kind::Or)) {
    const bool Deciding = Condition.is(Kind::Or);
    std::optional<bool> Holds = !Deciding;
    for (const Expr &Part : Condition.operands()) {
      const auto Item = holdsAtLargeSizes(Part, Sizes, Extents);
      if (Item == Deciding)
        return Deciding;
      if (!Item)
        Holds.reset();
    }
    return Holds;
  }
  const Expr Open = Sizes.apply(Condition);
  for (const Expr &Size : sizesIn(Open))
    if (llvm::none_of(Extents, [&](const Expr &Extent) { return contains(Extent, Size); }))
      return std::nullopt;
  const auto Number = leadingPiece(Open, Sizes).constant();
  return Number ? std::optional(*Number != 0) : std::nullopt;
}

} // namespace offload::polyhedral
