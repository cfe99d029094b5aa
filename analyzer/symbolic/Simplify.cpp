// The atoms that are not polynomial, each simplified as it is made.

#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Recent.h"

#include <bitset>

namespace offload {
namespace {

using Kind = ExprKind;

/// The greatest common divisor of \p Start and every coefficient but the constant term.
Integer commonFactor(const Expr &Value, Integer Start) {
  for (const Term &Term : Value.terms())
    if (!Term.Factors.empty())
      Start = gcd(Start, abs(Term.Coefficient));
  return Start;
}

/// floor(Value / Factor), where Factor divides every coefficient but the constant term.
Expr scaleDown(const Expr &Value, const Integer &Factor) {
  const Integer Constant = constantTerm(Value);
  return exactDiv(Value - Constant, Factor) + llvm::floorDiv(Constant, Factor);
}

/// Takes the multiples of \p Divisor out of \p Value, so that equal quotients look alike.
Division reduce(const Expr &Value, const Expr &Divisor) {
  auto Number = Divisor.constant();
  if (Value.denominator() != 1 || (Number && *Number <= 0))
    return {0, Value};
  Division Parts = divide(Value, Divisor);
  if (Number) {
    const Integer Whole = llvm::floorDiv(constantTerm(Parts.Remainder), *Number);
    Parts = {Parts.Quotient + Whole, Parts.Remainder - Whole * *Number};
  }
  return Parts;
}

Integer sharedFactor(const Expr &Value, const Expr &Divisor) {
  auto Number = Divisor.constant();
  return Number && *Number > 0 && Value.denominator() == 1 ? commonFactor(Value, *Number)
                                                           : Integer(1);
}

bool isPositiveConstant(const Expr &Value) { return Value.constant().value_or(Integer(0)) > 0; }
bool isBoolean(const Expr &Value) { return Value.isCondition() || Value == 0 || Value == 1; }

Expr extreme(Kind Kind, const Expr &Left, const Expr &Right) {
  const Expr Gap = Left - Right;
  if (auto Number = Gap.constant())
    return (*Number >= 0) == (Kind == Kind::Max) ? Left : Right;
  if (Right.hasAddress() && !Gap.hasAddress())
    return Right + extreme(Kind, Gap, 0);
  for (const auto &[Outer, Other] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (Outer.is(Kind))
      for (unsigned Side : {0U, 1U})
        if ((Outer.operand(Side) - Other).constant())
          return extreme(Kind, extreme(Kind, Outer.operand(Side), Other), Outer.operand(1 - Side));
  return Expr::atom(Kind, {std::min(Left, Right), std::max(Left, Right)});
}

/// Decides a test of a value that is one of two constants: (c ? 2 : 0) == 0 is !c.
std::optional<Expr> testEachChoice(const Expr &Value, Expr (*Test)(const Expr &)) {
  const auto Terms = Value.terms();
  if (Terms.size() > 2 || Terms[0].Factors.size() != 1 ||
      (Terms.size() == 2 && !Terms[1].Factors.empty()))
    return std::nullopt;
  const Expr &Atom = Terms[0].Factors[0];
  auto TestWith = [&](const Expr &Choice) { return Test(substitute(Value, Atom, Choice)); };
  if (Atom.isCondition())
    return select(Atom, TestWith(1), TestWith(0));
  if (Atom.is(Kind::Select) && Atom.operand(1).constant() && Atom.operand(2).constant())
    return select(Atom.operand(0), TestWith(Atom.operand(1)), TestWith(Atom.operand(2)));
  return std::nullopt;
}

llvm::ArrayRef<Expr> partsOf(Kind Kind, const Expr &Condition) {
  return Condition.is(Kind) ? Condition.operands() : llvm::ArrayRef(Condition);
}

/// For the tests x >= 0 and y >= 0, the number x + Sign * y if it is one. It makes no expression,
/// since a long chain of branches asks this of every pair of its conditions.
std::optional<Integer> constantSum(const Expr &First, int Sign, const Expr &Second) {
  if (First.topic() != Second.topic() || !First.is(Kind::NonNegative) ||
      !Second.is(Kind::NonNegative))
    return std::nullopt;
  auto Varying = [](const Expr &Value) {
    return Value.terms().drop_back(Value.terms().back().Factors.empty());
  };
  const Expr &Left = First.operand(0), &Right = Second.operand(0);
  const bool Cancels =
      std::ranges::equal(Varying(Left), Varying(Right), [&](const Term &A, const Term &B) {
        return A.Factors == B.Factors && A.Coefficient + B.Coefficient * Sign == 0;
      });
  return Cancels ? std::optional(constantTerm(Left) + constantTerm(Right) * Sign) : std::nullopt;
}

/// A cheap, incomplete test.
bool implies(const Expr &Given, const Expr &Wanted) {
  if (Given == Wanted)
    return true;
  if (Given.is(Kind::And))
    return llvm::is_contained(Given.operands(), Wanted);
  if (Wanted.is(Kind::Or))
    return llvm::is_contained(Wanted.operands(), Given);
  const auto Slack = constantSum(Wanted, -1, Given);
  return Slack && *Slack >= 0;
}

bool areOpposite(const Expr &Left, const Expr &Right);

bool negates(const Expr &Left, const Expr &Right) {
  if (Left.is(Kind::Not) || Right.is(Kind::Not))
    return Left.is(Kind::Not) ? Left.operand(0) == Right : Right.operand(0) == Left;
  if (Left.kind() < Kind::And || Right.kind() < Kind::And)
    return constantSum(Left, 1, Right) == Integer(-1);
  return Left.kind() != Right.kind() && Left.operands().size() == Right.operands().size() &&
         llvm::all_of(Left.operands(), [&](const Expr &Part) {
           return llvm::any_of(Right.operands(),
                               [&](const Expr &Other) { return areOpposite(Part, Other); });
         });
}

bool areOpposite(const Expr &Left, const Expr &Right) {
  return Left.topic() == Right.topic() && negates(Left, Right);
}

Expr ofSimplifiedParts(Kind Kind, llvm::MutableArrayRef<Expr> Parts) {
  if (Parts.empty())
    return Kind == Kind::And ? 1 : 0;
  llvm::sort(Parts);
  return Parts.size() == 1 ? Parts.front() : Expr::atom(Kind, Parts);
}

Expr junction(Kind Kind, const Expr &Left, const Expr &Right);

/// c && (!c || x) is c && x, and likewise with the operators exchanged. Nothing if the junction of
/// \p Parts has no such part.
std::optional<Expr> withoutRuledOutChoices(Kind WantedKind, llvm::ArrayRef<Expr> Parts) {
  const Kind Dual = WantedKind == Kind::And ? Kind::Or : Kind::And;
  std::bitset<256> Topics;
  for (const Expr &Part : Parts)
    Topics.set(Part.topic() % Topics.size());
  auto IsRuledOut = [&](const Expr &Choice) {
    return Topics[Choice.topic() % Topics.size()] &&
           llvm::any_of(Parts, [&](const Expr &Part) { return areOpposite(Part, Choice); });
  };
  for (const Expr &Part : Parts) {
    if (!Part.is(Dual) || llvm::none_of(Part.operands(), IsRuledOut))
      continue;
    llvm::SmallVector<Expr, 8> Choices(Part.operands()), Others(Parts);
    llvm::erase_if(Choices, IsRuledOut);
    llvm::erase(Others, Part);
    return junction(WantedKind, ofSimplifiedParts(WantedKind, Others),
                    ofSimplifiedParts(Dual, Choices));
  }
  return std::nullopt;
}

/// And or Or, flattened and without the parts that others make redundant.
Expr junction(Kind Kind, const Expr &Left, const Expr &Right) {
  const bool IsAnd = Kind == Kind::And;
  Expr Neutral = IsAnd ? 1 : 0, Absorbing = IsAnd ? 0 : 1;
  if (Left == Neutral || Right == Absorbing || Left == Right)
    return Right;
  if (Right == Neutral || Left == Absorbing)
    return Left;

  auto Covers = [&](const Expr &Kept, const Expr &Other) {
    return IsAnd ? implies(Kept, Other) : implies(Other, Kept);
  };
  auto Absorb = [&](const Expr &Kept, const Expr &Other) {
    if (const auto Overlap = constantSum(Kept, 1, Other))
      return IsAnd ? *Overlap < 0 : *Overlap >= -1;
    return areOpposite(Kept, Other);
  };
  llvm::SmallVector<Expr, 8> Parts(partsOf(Kind, Left));
  // What follows compares every pair. Conditions this long come from parsers, not from loop nests.
  if (constexpr size_t MostToSimplify = 16;
      Parts.size() + partsOf(Kind, Right).size() > MostToSimplify) {
    llvm::append_range(Parts, partsOf(Kind, Right));
    llvm::sort(Parts);
    Parts.erase(llvm::unique(Parts), Parts.end());
    return Expr::atom(Kind, Parts);
  }
  for (const Expr &Next : partsOf(Kind, Right)) {
    if (llvm::any_of(Parts, [&](const Expr &Kept) { return Covers(Kept, Next); }))
      continue;
    if (llvm::any_of(Parts, [&](const Expr &Kept) { return Absorb(Kept, Next); }))
      return Absorbing;
    llvm::erase_if(Parts, [&](const Expr &Kept) { return Covers(Next, Kept); });
    Parts.push_back(Next);
  }

  if (auto Reduced = withoutRuledOutChoices(Kind, Parts))
    return *Reduced;
  return ofSimplifiedParts(Kind, Parts);
}

Expr sharedTerms(const Expr &Left, const Expr &Right) {
  if (Left.denominator() != 1 || Right.denominator() != 1)
    return 0;
  return keepTerms(Left, [&](const Term &Term) {
    return !Term.Factors.empty() && llvm::is_contained(Right.terms(), Term);
  });
}

} // namespace

static Expr makeFloor(const Expr &Value, const Expr &Divisor) {
  const auto [Whole, Rest] = reduce(Value, Divisor);
  if (Rest == 0 || (Rest.constant() && isPositiveConstant(Divisor)))
    return Whole;
  if (const Integer Factor = sharedFactor(Rest, Divisor); Factor != 1)
    return Whole + floorDiv(scaleDown(Rest, Factor), exactDiv(Divisor, Factor));
  if (Rest.is(Kind::FloorDiv) && isPositiveConstant(Rest.operand(1)) && isPositiveConstant(Divisor))
    return Whole + floorDiv(Rest.operand(0), Rest.operand(1) * Divisor);
  if (Rest.is(Kind::Mod) && Rest.operand(1) == Divisor)
    return Whole;
  return Whole + Expr::atom(Kind::FloorDiv, {Rest, Divisor});
}

Expr floorDiv(const Expr &Value, const Expr &Divisor) {
  return Divisor == 1 ? Value : recall<makeFloor>(Value, Divisor);
}

Expr ceilDiv(const Expr &Value, const Expr &Divisor) {
  return floorDiv(Value + Divisor - 1, Divisor);
}

static Expr makeRemainder(const Expr &Value, const Expr &Divisor) {
  Expr Rest = reduce(Value, Divisor).Remainder;
  if (Rest == 0 || (Rest.constant() && isPositiveConstant(Divisor)))
    return Rest;
  if (const Integer Factor = sharedFactor(Rest, Divisor); Factor != 1)
    return mod(scaleDown(Rest, Factor), exactDiv(Divisor, Factor)) * Factor +
           llvm::mod(constantTerm(Rest), Factor);
  if (Rest.is(Kind::Mod) && Rest.operand(1) == Divisor)
    return Rest;
  return Expr::atom(Kind::Mod, {Rest, Divisor});
}

Expr mod(const Expr &Value, const Expr &Divisor) {
  return Divisor == 1 ? 0 : recall<makeRemainder>(Value, Divisor);
}

Expr min(const Expr &Left, const Expr &Right) { return recall<extreme>(Kind::Min, Left, Right); }
Expr max(const Expr &Left, const Expr &Right) { return recall<extreme>(Kind::Max, Left, Right); }

static Expr makeChoice(const Expr &Condition, const Expr &Then, const Expr &Else) {
  if (!Condition.isCondition())
    return select(isTrue(Condition), Then, Else);
  if (Condition.is(Kind::Not))
    return select(Condition.operand(0), Else, Then);
  if (isBoolean(Then) && isBoolean(Else)) {
    if (Then == 1 || Else == 1)
      return Then == 1 ? either(Condition, Else) : either(negation(Condition), Then);
    return either(both(Condition, Then), both(negation(Condition), Else));
  }
  if (Then.is(Kind::Select) && Then.operand(0) == Condition)
    return select(Condition, Then.operand(1), Else);
  if (Else.is(Kind::Select) && Else.operand(0) == Condition)
    return select(Condition, Then, Else.operand(2));
  if (Condition.is(Kind::NonNegative) && !(Then.constant() && Else.constant())) {
    if (Condition == lessEqual(Else, Then) || Condition == less(Else, Then))
      return max(Then, Else);
    if (Condition == lessEqual(Then, Else) || Condition == less(Then, Else))
      return min(Then, Else);
  }
  if (const Expr Shared = sharedTerms(Then, Else); Shared != 0)
    return Shared + select(Condition, Then - Shared, Else - Shared);
  return Expr::atom(Kind::Select, {Condition, Then, Else});
}

Expr select(const Expr &Condition, const Expr &Then, const Expr &Else) {
  if (Condition == 1 || Then == Else)
    return Then;
  return Condition == 0 ? Else : recall<makeChoice>(Condition, Then, Else);
}

static Expr testSign(const Expr &Value) {
  const Expr Whole = Value * Value.denominator();
  if (auto Number = Whole.constant())
    return *Number >= 0 ? 1 : 0;
  if (auto Decided = testEachChoice(Whole, nonNegative))
    return *Decided;
  const Integer Factor = commonFactor(Whole, Integer(0));
  return Expr::atom(Kind::NonNegative, {Factor == 1 ? Whole : scaleDown(Whole, Factor)});
}

Expr nonNegative(const Expr &Value) { return recall<testSign>(Value); }

static Expr testZero(const Expr &Value) {
  const Expr Whole = Value * Value.denominator();
  if (auto Number = Whole.constant())
    return *Number == 0 ? 1 : 0;
  if (Whole.isCondition())
    return negation(Whole);
  if (auto Decided = testEachChoice(Whole, isZero))
    return *Decided;
  const Integer Factor = commonFactor(Whole, Integer(0));
  if (constantTerm(Whole) % Factor != 0)
    return 0;
  const bool Negative = Whole.terms().front().Coefficient < 0;
  return Expr::atom(Kind::IsZero, {exactDiv(Whole, Negative ? -Factor : Factor)});
}

Expr isZero(const Expr &Value) { return recall<testZero>(Value); }

Expr isTrue(const Expr &Value) {
  if (Value.is(Kind::Constant))
    return Value != 0;
  return Value.isCondition() ? Value : negation(isZero(Value));
}

static Expr negate(const Expr &Condition) {
  switch (Condition.kind()) {
  case Kind::NonNegative:
    return Expr::atom(Kind::NonNegative, {Expr(-1) - Condition.operand(0)});
  case Kind::IsZero:
    return Expr::atom(Kind::Not, {Condition});
  case Kind::Not:
    return Condition.operand(0);
  case Kind::And:
  case Kind::Or: {
    llvm::SmallVector<Expr, 4> Parts(llvm::map_range(Condition.operands(), negation));
    llvm::sort(Parts);
    return Expr::atom(Condition.is(Kind::And) ? Kind::Or : Kind::And, Parts);
  }
  default:
    return isZero(Condition);
  }
}

Expr negation(const Expr &Condition) { return recall<negate>(Condition); }

Expr both(const Expr &Left, const Expr &Right) {
  return recall<junction>(Kind::And, isTrue(Left), isTrue(Right));
}

Expr either(const Expr &Left, const Expr &Right) {
  return recall<junction>(Kind::Or, isTrue(Left), isTrue(Right));
}

llvm::SmallVector<Expr, 2> conjuncts(const Expr &Condition) {
  if (Condition == 1)
    return {};
  return llvm::to_vector<2>(partsOf(Kind::And, Condition));
}

} // namespace offload
