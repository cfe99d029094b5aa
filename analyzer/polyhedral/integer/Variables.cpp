#include "analyzer/polyhedral/integer/Variables.h"
#include "analyzer/symbolic/Algebra.h"

#include <numeric>

namespace offload::polyhedral {
namespace {

using Kind = ExprKind;

Expr productOf(llvm::ArrayRef<Expr> Factors) {
  if (Factors.size() == 1)
    return Factors.front();
  return Expr::polynomial({{Integer(1), llvm::SmallVector<Expr, 2>(Factors)}});
}

/// The least and the greatest of a choice between constants.
std::optional<std::pair<Integer, Integer>> rangeOfChoice(const Expr &Value) {
  if (const auto Number = Value.constant())
    return std::pair(*Number, *Number);
  const auto Then = Value.is(Kind::Select) ? rangeOfChoice(Value.operand(1)) : std::nullopt;
  const auto Else = Then ? rangeOfChoice(Value.operand(2)) : std::nullopt;
  if (!Else)
    return std::nullopt;
  return std::pair(std::min(Then->first, Else->first), std::max(Then->second, Else->second));
}

/// Expressions that are never negative, for a parameter \p Value.
llvm::SmallVector<Expr, 2> factsAbout(const Expr &Value) {
  if (Value.is(Kind::Min))
    return {Value.operand(0) - Value, Value.operand(1) - Value};
  if (Value.is(Kind::Max))
    return {Value - Value.operand(0), Value - Value.operand(1)};
  if (Value.is(Kind::Mod))
    return {Value, Value.operand(1) - 1 - Value};
  if (const auto Range = rangeOfChoice(Value))
    return {Value - Range->first, Range->second - Value};
  if (Value.isCondition())
    return {Value, 1 - Value};
  if (Value.symbol() && Value.symbol()->Limits && Value.symbol()->Limits->Least == 0)
    return {Value};
  if (const auto Terms = Value.terms(); Terms.size() == 1) // tile * (n / tile) is close to n.
    for (const Expr &Factor : Terms.front().Factors)
      if (Factor.is(Kind::FloorDiv) && Factor * Factor.operand(1) == Value)
        return {Factor.operand(0) - Value, Value + Factor.operand(1) - 1 - Factor.operand(0)};
  return {};
}

} // namespace

Expr ownCounter(uint64_t Key, LoopMask Loops) {
  return Expr(std::make_shared<Symbol>(Symbol{
      .Id = mixHash(Loops, Key), .Kind = Symbol::Role::Counter, .Name = "_", .Loops = Loops}));
}

int64_t asWord(const Integer &Value) {
  if (auto Small = toInt64(Value))
    return *Small;
  throw TooComplex();
}

Integer contentOf(const Expr &Value, Integer Start) {
  for (const Term &Term : Value.terms())
    Start = gcd(Start, Value.denominator() == 1 ? abs(Term.Coefficient) : Integer(1));
  return Start;
}

Variable Variables::variableFor(const Expr &Value) {
  const auto [Known, IsNew] = ByHash.try_emplace(Value.hash(), All.size());
  const Variable Name = Known->second;
  if (IsNew) {
    All.push_back({Value});
    Floors.push_back(nullptr);
    for (const Expr &Fact : factsAbout(Value)) {
      Affine Constraint = toAffine(Fact);
      All[Name].Facts.push_back(std::move(Constraint));
    }
  }
  return Name;
}

Variable Variables::fresh() { return variableFor(ownCounter(mixHash('f', All.size()))); }

std::optional<Affine> Variables::toAffine(const Expr &Value, LoopMask Varying) {
  if (auto Number = Value.constant())
    return Affine() + asWord(*Number);
  if (!Value.is(Kind::Sum))
    return monomialToAffine(Value, Varying);
  if (Value.denominator() != 1)
    return fractionToAffine(Value, Varying);
  const uint64_t Key = mixHash(Value.hash(), Value.loops() & Varying);
  if (const auto Known = Sums.find(Key); Known != Sums.end())
    return Known->second;
  Affine Sum;
  for (const Term &Term : Value.terms()) {
    const auto Part = Term.Factors.empty() ? Affine(1) : monomialToAffine(Term.Factors, Varying);
    if (!Part)
      return std::nullopt;
    Sum = Affine::combine(1, Sum, asWord(Term.Coefficient), *Part);
  }
  return Sums[Key] = Sum;
}

std::optional<Affine> Variables::monomialToAffine(llvm::ArrayRef<Expr> Factors, LoopMask Varying) {
  const Expr Value = productOf(Factors);
  if (Value.is(Kind::FloorDiv) || Value.is(Kind::Mod))
    if (auto Divisor = Value.operand(1).smallConstant(); Divisor && *Divisor > 0) {
      const auto Dividend = toAffine(Value.operand(0), Varying);
      if (!Dividend)
        return std::nullopt;
      const Affine Whole = floor(*Dividend, *Divisor);
      return Value.is(Kind::Mod) ? *Dividend - *Divisor * Whole : Whole;
    }
  if ((Value.loops() & Varying) && !Value.hasRole(Symbol::Role::Counter))
    return std::nullopt;
  return Affine::of(variableFor(Value));
}

/// The terms with fractions, which add up to an integer, become one parameter: n * (n + 1) / 2.
std::optional<Affine> Variables::fractionToAffine(const Expr &Value, LoopMask Varying) {
  const Expr Fraction = keepTerms(
      Value, [&](const Term &Term) { return Term.Coefficient % Value.denominator() != 0; });
  const int64_t Sign = Fraction.terms().front().Coefficient < 0 ? -1 : 1;
  const auto Rest = toAffine(Value - Fraction, Varying);
  if (!Rest || (Fraction.loops() & Varying))
    return std::nullopt;
  return *Rest + Affine::of(variableFor(Fraction * Sign), Sign);
}

Affine Variables::floor(const Affine &Dividend, int64_t Divisor) {
  if (Divisor == 1)
    return Dividend;
  Affine Whole = llvm::divideFloorSigned(Dividend.constant(), Divisor);
  for (const Affine::Entry &Entry : Dividend.entries())
    if (Entry.By % Divisor == 0)
      Whole = Whole + Affine::of(Entry.Var, Entry.By / Divisor);
  Affine Rest = Dividend - Divisor * Whole;
  if (Rest.isConstant())
    return Whole;
  if (Rest.entries().front().By < 0)
    return Whole - floor(Affine(Divisor - 1) - Rest, Divisor);
  const int64_t Common = std::gcd(Rest.content(), Divisor);
  Rest.scaleDown(Common);
  return Whole + Affine::of(floorVariable(Rest, Divisor / Common));
}

Variable Variables::floorVariable(const Affine &Dividend, int64_t Divisor) {
  const auto [Known, IsNew] = ByHash.try_emplace(mixHash(Dividend.hash(), Divisor), All.size());
  if (IsNew) {
    All.push_back({floorDiv(toExpr(Dividend), Divisor), Quotient{Dividend, Divisor}});
    Floors.push_back(&*All.back().Floor);
    const Affine Remainder = Dividend - Affine::of(Known->second, Divisor);
    All.back().Facts = {Remainder, Affine(Divisor - 1) - Remainder};
  }
  return Known->second;
}

Expr Variables::toExpr(const Affine &Form) const {
  llvm::SmallVector<Multiple, 8> Parts{{Integer(Form.constant()), 1}};
  for (const Affine::Entry &Entry : Form.entries())
    Parts.push_back({Integer(Entry.By), value(Entry.Var)});
  return sumOf(Parts);
}

Expr Variables::toCondition(const BasicSet &Points) const {
  Expr Holds = 1;
  for (const Affine &Constraint : Points.constraints())
    Holds = both(Holds, Points.isEquality(Constraint) ? isZero(toExpr(Constraint))
                                                      : nonNegative(toExpr(Constraint)));
  return Holds;
}

Expr Variables::toCondition(const Set &Points) const {
  Expr Holds = 0;
  for (const BasicSet &Point : Points)
    Holds = either(Holds, toCondition(Point));
  return Holds;
}

bool Variables::mentions(const Affine &Form, llvm::ArrayRef<Variable> Names) const {
  for (const Variable Name : Names)
    if (Form.coefficient(Name) != 0)
      return true;
  return mentionsInFloor(Form, Names);
}

bool Variables::mentionsInFloor(const Affine &Form, llvm::ArrayRef<Variable> Names) const {
  for (const Affine::Entry &Entry : Form.entries())
    if (const Quotient *Floor = quotient(Entry.Var); Floor && mentions(Floor->Dividend, Names))
      return true;
  return false;
}

bool Variables::hasHiddenVariation(const Affine &Form) const {
  return llvm::any_of(Form.entries(), [&](const Affine::Entry &Entry) {
    if (const Quotient *Floor = quotient(Entry.Var))
      return hasHiddenVariation(Floor->Dividend);
    return value(Entry.Var).loops() && !value(Entry.Var).hasRole(Symbol::Role::Counter);
  });
}

Affine Variables::substitute(const Affine &Form, Variable Name, const Affine &Replacement) {
  Affine Result = Form;
  for (const Affine::Entry &Entry : Form.entries()) {
    const Quotient *Floor = quotient(Entry.Var);
    if (Entry.Var != Name && !(Floor && mentions(Floor->Dividend, Name)))
      continue;
    const Affine New = Entry.Var == Name
                           ? Replacement
                           : floor(substitute(Floor->Dividend, Name, Replacement), Floor->Divisor);
    Result = Affine::combine(1, Result, Entry.By, New - Affine::of(Entry.Var));
  }
  return Result;
}

BasicSet Variables::substitute(const BasicSet &Points, Variable Name, const Affine &Replacement) {
  BasicSet Result;
  for (const Affine &Constraint : Points.constraints())
    Result.add(substitute(Constraint, Name, Replacement));
  return Result;
}

Affine Variables::unfold(Affine Constraint) const {
  auto IsFloor = [&](const Affine::Entry &Entry) { return quotient(Entry.Var) != nullptr; };
  while (llvm::count_if(Constraint.entries(), IsFloor) == 1) {
    Constraint.scaleDown(Constraint.content());
    const Affine::Entry Only = *llvm::find_if(Constraint.entries(), IsFloor);
    if (Only.By != 1 && Only.By != -1)
      break;
    const auto &[Dividend, Divisor] = *quotient(Only.Var);
    Constraint = Divisor * Constraint.without(Only.Var) +
                 (Only.By == 1 ? Dividend : (Divisor - 1) - Dividend);
  }
  return Constraint;
}

} // namespace offload::polyhedral
