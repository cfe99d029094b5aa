#include "analyzer/symbolic/Quantity.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload {
namespace {

using Kind = ExprKind;

template <class T> void addNew(std::vector<T> &Into, const std::vector<T> &Others) {
  for (const T &Other : Others)
    if (!llvm::is_contained(Into, Other))
      Into.push_back(Other);
}

Quantity combine(Quantity Left, const Quantity &Right) {
  Left.Exactness = std::max(Left.Exactness, Right.Exactness);
  addNew(Left.Conditions, Right.Conditions);
  addNew(Left.Assumptions, Right.Assumptions);
  addNew(Left.Reasons, Right.Reasons);
  if (Left.Exactness == Bound::Unknown || !Right.Value)
    Left.Value.reset();
  return Left;
}

bool isExactlyZero(const Quantity &Figure) {
  return Figure.Exactness == Bound::Exact && Figure.Formula == 0;
}

/// Drops the roundings, which do not change how a value grows.
Expr growth(const Expr &Value) {
  if (Value.height() == 0 || (Value.height() == 1 && Value.is(Kind::Sum)))
    return Value;
  return Rewriter([](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.is(Kind::Mod) && Atom.operand(1).constant())
      return 0;
    if (Atom.is(Kind::FloorDiv))
      if (auto Divisor = Atom.operand(1).constant(); Divisor && *Divisor > 0)
        return exactDiv(growth(Atom.operand(0)), *Divisor);
    return Atom;
  })(Value);
}

/// The sizes that only choose among the cases of \p Formula. That n is large says that its loop
/// runs; that a mode is large would pick one case, and pass it off as the only one.
llvm::SmallVector<Expr, 2> flagsIn(const Expr &Formula, const Bindings &Sizes) {
  llvm::SmallVector<Expr, 8> Amounts, Tests;
  forEachAtom(Formula, [&](const Expr &Atom) {
    (Atom.isCondition() ? Tests : Amounts).push_back(Atom);
    return !Atom.isCondition() && !Atom.is(Kind::Load);
  });
  llvm::SmallVector<Expr, 2> Flags;
  for (const Expr &Test : Tests)
    forEachAtom(Test, [&](const Expr &Atom) {
      if (!Atom.is(Kind::NonNegative) && !Atom.is(Kind::IsZero))
        return true;
      const Expr Open = Sizes.apply(Atom.operand(0));
      if (Atom.is(Kind::IsZero) || signAtLargeSizes(Open) == -1)
        llvm::copy_if(sizesIn(Open), std::back_inserter(Flags), [&](const Expr &Size) {
          return !llvm::is_contained(Amounts, Size) &&
                 (Atom.is(Kind::IsZero) || !Sizes.uses() || !Sizes.uses()->Amounts.contains(Size));
        });
      return false;
    });
  return Flags;
}

/// Minima and maxima that are tried both ways. Each doubles the work.
constexpr int MaxSplits = 3;

/// The sign at large sizes, if it is the same whichever operand the minima and maxima take.
std::optional<int> signOfEveryPiece(const Expr &Value, int SplitsLeft = MaxSplits) {
  if (auto Sign = signAtLargeSizes(Value); Sign || SplitsLeft == 0)
    return Sign;
  for (const Term &Term : Value.terms())
    for (const Expr &Factor : Term.Factors) {
      if (!Factor.is(Kind::Min) && !Factor.is(Kind::Max))
        continue;
      auto TryWith = [&](unsigned Side) {
        Rewriter Take(
            [&](const Expr &Atom) { return Atom == Factor ? Factor.operand(Side) : Atom; });
        return signOfEveryPiece(Take(Value), SplitsLeft - 1);
      };
      const auto Sign = TryWith(0);
      return Sign && Sign == TryWith(1) ? Sign : std::nullopt;
    }
  return std::nullopt;
}

/// Like `start[n] - start[0]`.
bool isSpanOfOffsets(const Expr &Count) {
  const auto Terms = Count.terms();
  return Terms.size() == 2 && llvm::all_of(Terms, [&](const Term &Term) {
           return Term.Factors.size() == 1 && Term.Factors[0].is(Kind::Load) &&
                  Term.Factors[0].symbol() == Terms[0].Factors[0].symbol();
         });
}

/// `m - 2` for `n*m - 2*n`.
std::optional<Expr> withoutSharedSize(const Expr &Count) {
  const auto Terms = Count.terms();
  if (Terms.size() < 2)
    return std::nullopt;
  for (const Expr &Size : Terms[0].Factors)
    if (Size.hasRole(Symbol::Role::Size) &&
        llvm::all_of(Terms, [&](const Term &Term) { return llvm::count(Term.Factors, Size) == 1; }))
      return Rewriter([&](const Expr &Atom) { return Atom == Size ? Expr(1) : Atom; })(Count);
  return std::nullopt;
}

class PieceChooser {
public:
  PieceChooser(const Bindings &Sizes, llvm::SmallVector<Expr, 2> Flags)
      : Sizes(Sizes), Flags(std::move(Flags)),
        Choose([this](const Expr &Atom) { return choose(Atom); }) {}
  Expr operator()(const Expr &Value) { return Choose(Value); }

private:
  std::optional<int> sign(const Expr &Value) const {
    if (Value.loops())
      return std::nullopt;
    // At a tie both pieces are right, and the one for large sizes reads better.
    const Expr Bound = Sizes.apply(Value);
    return Bound == 0 ? signAtLargeSizes(Value).value_or(0) : signOfEveryPiece(Bound);
  }

  /// Whether \p Count is positive once the loops are long. The gap between the ends of two loops
  /// is not: either may be the longer.
  bool growsWithALoop(const Expr &Count) const {
    if (!Sizes.uses() || Count.loops() || isSpanOfOffsets(Count))
      return true;
    if (const auto Cofactor = withoutSharedSize(Count))
      return growsWithALoop(*Cofactor);
    return llvm::any_of(Sizes.uses()->Lengths, [&](const Expr &Length) {
      if (Length.loops() || Length.constant())
        return false;
      const Expr Surplus = growth(Count) - growth(leadingPiece(Length, {}));
      return Surplus.constant() || signAtLargeSizes(Sizes.apply(Surplus)).value_or(-1) >= 0;
    });
  }

  std::optional<Expr> choose(const Expr &Atom) {
    if (Atom.is(Kind::Min) || Atom.is(Kind::Max)) {
      const Expr Left = Choose(Atom.operand(0)), Right = Choose(Atom.operand(1));
      if (auto Sign = sign(Left - Right))
        return (*Sign >= 0) == Atom.is(Kind::Max) ? Left : Right;
      if (Atom.is(Kind::Max) && (Left == 0 || Right == 0) && growsWithALoop(Left + Right))
        return Left + Right;
    } else if ((Atom.is(Kind::NonNegative) || Atom.is(Kind::IsZero)) && !Atom.loops() &&
               llvm::none_of(Flags, [&](const Expr &Flag) { return contains(Atom, Flag); })) {
      if (auto Sign = signAtLargeSizes(Sizes.apply(Choose(Atom.operand(0)))))
        return (Atom.is(Kind::IsZero) ? *Sign == 0 : *Sign >= 0) ? 1 : 0;
    }
    return Atom.is(Kind::Load) ? std::optional(Atom) : std::nullopt;
  }

  const Bindings &Sizes;
  llvm::SmallVector<Expr, 2> Flags;
  Rewriter Choose;
};

} // namespace

Quantity Quantity::exact(const Expr &Formula, const Bindings &Sizes) {
  return {.Formula = Formula, .Value = Sizes.evaluate(Formula)};
}

Quantity Quantity::unknown(Remark Reason) {
  return {.Exactness = Bound::Unknown, .Reasons = {std::move(Reason)}};
}

void Quantity::weaken(Bound To, const Remark &Reason) {
  Exactness = std::max(Exactness, To);
  if (Exactness == Bound::Unknown)
    Value.reset();
  if (!llvm::is_contained(Reasons, Reason))
    Reasons.push_back(Reason);
}

Quantity operator+(const Quantity &Left, const Quantity &Right) {
  auto Valued = [](Quantity Figure) {
    if (!Figure.Value && Figure.Exactness != Bound::Unknown)
      Figure.Value = Figure.Formula.constant();
    return Figure;
  };
  const Quantity Other = Valued(Right);
  Quantity Sum = combine(Valued(Left), Other);
  Sum.Formula = Left.Formula + Right.Formula;
  if (Sum.Value && Other.Value)
    *Sum.Value += *Other.Value;
  return Sum;
}

Quantity operator*(const Quantity &Left, const Quantity &Right) {
  if (isExactlyZero(Left) || isExactlyZero(Right))
    return Quantity::exact(0, {});
  Quantity Product = combine(Left, Right);
  Product.Formula = Left.Formula * Right.Formula;
  if (Product.Value && Right.Value)
    *Product.Value *= *Right.Value;
  return Product;
}

Expr leadingPiece(const Expr &Formula, const Bindings &Sizes) {
  return PieceChooser(Sizes, flagsIn(Formula.isCondition() ? 0 : Formula, Sizes))(Formula);
}

std::optional<int> signAtLargeSizes(const Expr &Value) {
  const Expr Smooth = growth(Value);
  const auto Terms = Smooth.terms();
  if (Terms.empty() || Terms.front().Factors.empty()) {
    if (Smooth != Value)
      return std::nullopt;
    return Terms.empty() ? 0 : Terms.front().Coefficient > 0 ? 1 : -1;
  }
  const bool Positive = Terms.front().Coefficient > 0;
  for (const Term &Monomial : Terms) {
    if (!llvm::all_of(Monomial.Factors, [](const Expr &Factor) {
          return Factor.hasRole(Symbol::Role::Size) || Factor.hasRole(Symbol::Role::Trips) ||
                 Factor.is(Kind::Load);
        }))
      return std::nullopt;
    auto Outgrows = [&](const Term &Other) {
      return (Other.Coefficient > 0) == Positive &&
             std::ranges::includes(Other.Factors, Monomial.Factors, std::less<>());
    };
    if (llvm::none_of(Terms, Outgrows))
      return std::nullopt;
  }
  return Positive ? 1 : -1;
}

} // namespace offload
