#include "analyzer/polyhedral/nest/Quotients.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/Sequence.h"

namespace offload::polyhedral {
namespace {

using Kind = ExprKind;

/// Enough for both neighbours in each of six dimensions.
constexpr unsigned MostQuotients = 24;

/// Tries every residue of every atom, so it is for small divisors only.
bool isAlwaysMultiple(const Expr &Value, int64_t Divisor) {
  if (const auto Number = Value.constant())
    return *Number % Divisor == 0;
  const Expr Atom = Value.terms().front().Factors.front();
  return llvm::all_of(llvm::seq(Divisor), [&](int64_t Residue) {
    return isAlwaysMultiple(substitute(Value, Atom, Residue), Divisor);
  });
}

class QuotientRemover {
public:
  QuotientRemover(Workspace &Shared, Solver &Solve, Domain &Points)
      : Shared(Shared), Solve(Solve), Points(Points) {}
  void run();

private:
  std::optional<Expr> findQuotient() const;
  void rewrite(std::function<std::optional<Expr>(const Expr &)> Replace);
  void replace(const Expr &Atom, const Expr &Quotient, const Expr &Remainder);
  bool alwaysHolds(const Expr &Condition);
  void decideChoices();
  bool unwrap(const Expr &Atom);
  bool splitCounter(const Expr &Atom);

  Workspace &Shared;
  Solver &Solve;
  Domain &Points;
  Set Within; ///< Holds all of Points.
  llvm::SmallVector<Expr, 2> Tried;
};

/// An innermost one.
std::optional<Expr> QuotientRemover::findQuotient() const {
  std::optional<Expr> Found;
  for (const Expr &Condition : llvm::concat<const Expr>(Points.Values, Points.Conditions))
    forEachAtom(Condition, [&](const Expr &Atom) {
      if (isSymbolicQuotient(Atom, Points.Varying) && !(Atom.operand(1).loops() & Points.Varying) &&
          !variesWithData(Atom, Points.Varying) && !llvm::is_contained(Tried, Atom) &&
          (!Found || Atom.height() < Found->height()))
        Found = Atom;
      return (Atom.loops() & Points.Varying) && !Atom.symbol();
    });
  return Found;
}

void QuotientRemover::rewrite(std::function<std::optional<Expr>(const Expr &)> Replace) {
  Rewriter Rewrite(std::move(Replace), Points.Varying);
  for (Expr &Condition : llvm::concat<Expr>(Points.Values, Points.Conditions))
    Condition = Rewrite(Condition);
}

void QuotientRemover::replace(const Expr &Atom, const Expr &Quotient, const Expr &Remainder) {
  rewrite([&](const Expr &Value) -> std::optional<Expr> {
    if ((Value.is(Kind::FloorDiv) || Value.is(Kind::Mod)) && Value.operands() == Atom.operands())
      return Value.is(Kind::Mod) ? Remainder : Quotient;
    return std::nullopt;
  });
}

bool QuotientRemover::alwaysHolds(const Expr &Condition) {
  return Solve.isEmpty(Points.lowering(Solve).narrow(Within, negation(Condition)));
}

/// C's division is a choice on the sign of the dividend, which is usually known. Only Values are
/// simplified: a condition cannot serve to simplify itself.
void QuotientRemover::decideChoices() {
  Lowering Lower = Points.lowering(Solve);
  Within = Points.points(Shared, Solve, Lower);
  Rewriter Decide(
      [&](const Expr &Atom) -> std::optional<Expr> {
        if (!Atom.isCondition())
          return std::nullopt;
        return alwaysHolds(Atom) ? 1 : alwaysHolds(negation(Atom)) ? 0 : Atom;
      },
      Points.Varying);
  for (Expr &Value : Points.Values)
    Value = Decide(Value);
}

bool QuotientRemover::unwrap(const Expr &Atom) {
  const Expr &Value = Atom.operand(0), &Divisor = Atom.operand(1);
  const Expr Near = both(lessEqual(-Divisor, Value), less(Value, Divisor * 2));
  if (!alwaysHolds(Near))
    return false;
  const Expr Below = less(Value, 0), Above = lessEqual(Divisor, Value);
  replace(Atom, select(Below, -1, select(Above, 1, 0)),
          Value + select(Below, Divisor, select(Above, -Divisor, 0)));
  Points.Conditions.push_back(Near); // It may have come from a condition that was just changed.
  return true;
}

bool QuotientRemover::splitCounter(const Expr &Atom) {
  const Expr &Divisor = Atom.operand(1);
  for (Expr &Counter : llvm::reverse(Points.Counters)) {
    const auto Form = linearIn(Atom.operand(0), Counter);
    if (!Form || Form->Slope != 1)
      continue;
    const Expr Whole = Counter;
    const Expr Quotient = ownCounter(mixHash(Atom.hash(), 'q'), Atom.loops() & Points.Varying);
    const Expr Remainder = ownCounter(mixHash(Atom.hash(), 'r'), Quotient.loops());
    replace(Atom, Quotient, Remainder);
    const Expr Digits = Quotient * Divisor + Remainder - Form->Rest;
    rewrite(
        [&](const Expr &Value) { return Value == Whole ? std::optional(Digits) : std::nullopt; });
    Counter = Quotient;
    Points.Counters.push_back(Remainder);
    Points.Conditions.insert(Points.Conditions.begin(),
                             {nonNegative(Remainder), less(Remainder, Divisor)});
    Points.Radices.push_back(Divisor);
    require(Points.Precision, Divisor.loops() ? Expr(1) : less(0, Divisor));
    return true;
  }
  return false;
}

void QuotientRemover::run() {
  while (Tried.size() < MostQuotients && findQuotient()) {
    decideChoices();
    const auto Atom = findQuotient();
    if (!Atom)
      return;
    Tried.push_back(*Atom);
    if (!unwrap(*Atom))
      splitCounter(*Atom);
  }
}

} // namespace

bool isSymbolicQuotient(const Expr &Atom, LoopMask Varying) {
  return (Atom.is(Kind::FloorDiv) || Atom.is(Kind::Mod)) && (Atom.loops() & Varying) &&
         !Atom.operand(1).constant();
}

Expr withExactQuotients(const Expr &Value) {
  constexpr int64_t LargestDivisor = 6; // Of a packed tetrahedron.
  constexpr size_t MostTerms = 4;
  if (Value.height() < 2)
    return Value;
  return Rewriter(
      [](const Expr &Atom) -> std::optional<Expr> {
        const int64_t Divisor =
            Atom.is(Kind::FloorDiv) ? Atom.operand(1).smallConstant().value_or(0) : 0;
        if (Divisor < 2 || Divisor > LargestDivisor)
          return std::nullopt;
        const Expr &Dividend = Atom.operand(0);
        if (Dividend.height() == 1 && Dividend.denominator() == 1 &&
            Dividend.terms().size() <= MostTerms && isAlwaysMultiple(Dividend, Divisor))
          return exactDiv(Dividend, Integer(Divisor));
        return std::nullopt;
      },
      EveryLoop)(Value);
}

void removeQuotients(Workspace &Shared, Solver &Solve, Domain &Points) {
  QuotientRemover(Shared, Solve, Points).run();
}

} // namespace offload::polyhedral
