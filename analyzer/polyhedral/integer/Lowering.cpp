#include "analyzer/polyhedral/integer/Lowering.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Kind = ExprKind;

/// Working on an expression costs about this many rows.
constexpr size_t CostOfExpr = 20;
/// And rewriting the values for one side of a choice, this many.
constexpr size_t CostOfCase = 200;
/// How many multiples of a radix the lower digit of a comparison may be off.
constexpr int64_t MostCarry = 2;

struct Choice {
  Expr Atom, If, Then, Else;
};

std::optional<Choice> findChoice(const Expr &Value, LoopMask Varying) {
  std::optional<Choice> Found;
  if (!(Value.loops() & Varying))
    return Found;
  forEachAtom(Value, [&](const Expr &Atom) {
    if (Found || !(Atom.loops() & Varying) || Atom.symbol())
      return false;
    const auto ArrayRef = Atom.operands();
    if (Atom.isCondition())
      Found = {Atom, Atom, 1, 0};
    else if (Atom.is(Kind::Select))
      Found = {Atom, ArrayRef[0], ArrayRef[1], ArrayRef[2]};
    else if (Atom.is(Kind::Min))
      Found = {Atom, lessEqual(ArrayRef[0], ArrayRef[1]), ArrayRef[0], ArrayRef[1]};
    else if (Atom.is(Kind::Max))
      Found = {Atom, lessEqual(ArrayRef[0], ArrayRef[1]), ArrayRef[1], ArrayRef[0]};
    return !Found;
  });
  return Found;
}

void append(Set &Into, Set More) { std::ranges::move(More, std::back_inserter(Into)); }

} // namespace

Set Lowering::narrow(Set Within, const Expr &Condition) {
  if (Within.empty() || Condition == 1)
    return Within;
  if (Condition == 0)
    return {};
  switch (Condition.kind()) {
  case Kind::NonNegative:
    return narrowToNonNegative(std::move(Within), Condition.operand(0));
  case Kind::IsZero:
    return narrowToNonNegative(narrowToNonNegative(std::move(Within), Condition.operand(0)),
                               -Condition.operand(0));
  case Kind::Not: {
    const Expr &Value = Condition.operand(0).operand(0);
    Set Above = narrowToNonNegative(Within, Value - 1);
    append(Above, narrowToNonNegative(std::move(Within), -Value - 1));
    Solve.dropEmpty(Above);
    return Above;
  }
  case Kind::And:
    for (const Expr &Part : Condition.operands())
      Within = narrow(std::move(Within), Part);
    return Within;
  case Kind::Or:
    return narrowToEither(std::move(Within), Condition);
  default:
    return narrow(std::move(Within), isTrue(Condition));
  }
}

Set Lowering::narrowToEither(Set Within, const Expr &Condition) {
  Set Result;
  for (const Expr &Part : Condition.operands()) {
    append(Result, narrow(Within, Part));
    if (Part != Condition.operands().back())
      Within = narrow(std::move(Within), negation(Part));
  }
  Solve.dropEmpty(Result);
  return Result;
}

Set Lowering::narrowToNonNegative(Set Within, const Expr &Value) {
  Solve.spend(CostOfExpr + Within.size());
  if (const auto Form = Solve.Names.toAffine(Value, Varying)) {
    const Affine Constraint = Solve.Names.unfold(*Form);
    for (BasicSet &Basic : Within)
      Basic.add(Constraint);
    llvm::erase_if(Within, [](const BasicSet &Basic) { return Basic.isPlainlyEmpty(); });
    return Within;
  }

  if (const auto Split = findChoice(Value, Varying)) {
    const Expr Then = nonNegative(substitute(Value, Split->Atom, Split->Then));
    const Expr Else = nonNegative(substitute(Value, Split->Atom, Split->Else));
    // i < min(a, b) is two bounds and not two cases.
    if (Split->Atom.is(Kind::Min) || Split->Atom.is(Kind::Max))
      if (auto Form = linearIn(Value, Split->Atom); Form && Form->Slope.constant()) {
        const bool NeedsBoth = (*Form->Slope.constant() > 0) == Split->Atom.is(Kind::Min);
        return narrow(std::move(Within), NeedsBoth ? both(Then, Else) : either(Then, Else));
      }
    Set Result;
    for (const auto &[If, Holds] : {std::pair(Split->If, Then), {negation(Split->If), Else}}) {
      Set Case = narrow(Within, If);
      Solve.dropEmpty(Case);
      append(Result, narrow(std::move(Case), Holds));
    }
    return Result;
  }

  for (const Expr &Radix : Radices)
    if (auto Result = compareDigits(Within, Value, Radix))
      return std::move(*Result);
  Widened |= !Within.empty();
  return Within;
}

/// With High * m + Low and c * m <= Low < (c + 1) * m, the sum is non-negative just where High + c
/// is. So q * m + r < n * m comes to q < n.
std::optional<Set> Lowering::compareDigits(const Set &Within, const Expr &Value,
                                           const Expr &Radix) {
  auto [High, Rest] = divide(Value, Radix);
  Expr Fixed = keepTerms(Rest, [&](const Term &Term) { return !Term.varies(Varying); });
  if (const Integer Small = constantTerm(Fixed); abs(Small) <= MostCarry)
    Fixed = Fixed - Small;
  const auto Low = Solve.Names.toAffine(Rest - Fixed + mod(Fixed, Radix), Varying);
  // The digits of an outer counter would leave a formula that has no provable maximum.
  if (!Low || !(High.loops() & Varying) || Fixed.loops())
    return std::nullopt;
  High += floorDiv(Fixed, Radix);

  const Affine Unit = Solve.Names.toAffine(Radix);
  Set Result;
  for (const BasicSet &Basic : Within) {
    if (!Solve.implies(Basic, *Low + MostCarry * Unit) ||
        !Solve.implies(Basic, (MostCarry + 1) * Unit - 1 - *Low))
      return std::nullopt;
    for (int64_t Carry = -MostCarry; Carry <= MostCarry; ++Carry) {
      const BasicSet Case = Basic.with(*Low - Carry * Unit).with((Carry + 1) * Unit - 1 - *Low);
      if (!Solve.isEmpty(Case))
        append(Result, narrowToNonNegative({Case}, High + Carry));
    }
  }
  return Result;
}

void Lowering::forEachCase(BasicSet Within, llvm::ArrayRef<Expr> Values, CaseVisitor Visit) {
  std::optional<Choice> Split;
  for (const Expr &Value : Values)
    if (!Split)
      Split = findChoice(Value, Varying);
  if (!Split)
    return Visit(std::move(Within), Values);

  const Expr Unless = negation(Split->If);
  for (const bool Holds : {true, false}) {
    const Expr &If = Holds ? Split->If : Unless;
    Set Cases = narrow({Within}, If);
    Solve.dropEmpty(Cases);
    if (Cases.empty())
      continue;
    Solve.spend(CostOfCase);
    Rewriter Choose(
        [&](const Expr &Atom) -> std::optional<Expr> {
          if (Atom == Split->Atom)
            return Choose(Holds ? Split->Then : Split->Else);
          if (Atom == Split->If || Atom == Unless)
            return Atom == If ? 1 : 0;
          return std::nullopt;
        },
        Varying);
    llvm::SmallVector<Expr, 2> Chosen;
    for (const Expr &Value : Values)
      Chosen.push_back(Choose(Value));
    for (BasicSet &Case : Cases)
      forEachCase(std::move(Case), Chosen, Visit);
  }
}

} // namespace offload::polyhedral
