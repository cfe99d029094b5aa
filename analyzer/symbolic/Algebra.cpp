#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Recent.h"

#include "llvm/ADT/DenseSet.h"

#include <numeric>

namespace offload {
namespace {

void visitAtoms(const Expr &Value, llvm::function_ref<bool(const Expr &)> Visit,
                llvm::SmallDenseSet<uint64_t, 64> &Seen) {
  if (Value.is(ExprKind::Constant) || Value.is(ExprKind::Sum)) {
    for (const Term &Term : Value.terms())
      for (const Expr &Factor : Term.Factors)
        visitAtoms(Factor, Visit, Seen);
  } else if (Seen.insert(Value.hash()).second && Visit(Value)) {
    for (const Expr &Operand : Value.operands())
      visitAtoms(Operand, Visit, Seen);
  }
}

std::optional<Term> quotientOf(const Term &Value, const Term &Divisor) {
  if (Value.Coefficient % Divisor.Coefficient != 0 ||
      !std::ranges::includes(Value.Factors, Divisor.Factors, std::less<>()))
    return std::nullopt;
  Term Quotient{Value.Coefficient / Divisor.Coefficient, {}};
  std::ranges::set_difference(Value.Factors, Divisor.Factors, std::back_inserter(Quotient.Factors),
                              std::less<>());
  return Quotient;
}

/// Element k is the sum of i^k for i in [0, End). Since the sum of (i + 1)^(k + 1) - i^(k + 1) is
/// End^(k + 1), each follows from the ones before it by the binomial theorem.
llvm::SmallVector<Expr, 4> powerSums(const Expr &End, int64_t Count) {
  llvm::SmallVector<Expr, 4> Sums;
  Expr Power = 1;
  for (int64_t Degree = 0; Degree < Count; ++Degree) {
    Power *= End;
    Expr Rest = Power;
    Integer Binomial(1);
    for (int64_t Lower = 0; Lower < Degree; ++Lower) {
      Rest = Rest - Sums[Lower] * Binomial;
      Binomial = Binomial * (Degree + 1 - Lower) / (Lower + 1);
    }
    Sums.push_back(exactDiv(Rest, Integer(Degree + 1)));
  }
  return Sums;
}

} // namespace

void forEachAtom(const Expr &Value, llvm::function_ref<bool(const Expr &)> Visit) {
  if (Value.height() == 0) {
    if (Value.symbol())
      Visit(Value);
    return;
  }
  llvm::SmallDenseSet<uint64_t, 64> Seen;
  visitAtoms(Value, Visit, Seen);
}

bool contains(const Expr &Value, const Expr &Atom) {
  bool Found = false;
  auto CouldHold = [&](const Expr &Outer) {
    return Outer.height() > Atom.height() && Outer.mayContain(Atom);
  };
  if (!CouldHold(Value))
    return Value == Atom;
  // So shallow a value has too few paths for it to matter that some are taken twice.
  if (constexpr unsigned Shallow = 4; Value.height() <= Atom.height() + Shallow) {
    auto Holds = [&](const Expr &Part) { return contains(Part, Atom); };
    auto InTerm = [&](const Term &Term) { return llvm::any_of(Term.Factors, Holds); };
    return !Atom.is(ExprKind::Constant) && !Atom.is(ExprKind::Sum) &&
           (Value.is(ExprKind::Sum) ? llvm::any_of(Value.terms(), InTerm)
                                    : llvm::any_of(Value.operands(), Holds));
  }
  forEachAtom(Value, [&](const Expr &Expr) {
    Found |= Expr == Atom;
    return !Found && CouldHold(Expr);
  });
  return Found;
}

Expr Rewriter::operator()(const Expr &Value) {
  if (Value.is(ExprKind::Constant) || (Within && !(Value.loops() & *Within)))
    return Value;
  if (auto Known = Done.find(Value.hash()); Known != Done.end())
    return Known->second;
  Expr Result = rewrite(Value);
  Done.try_emplace(Value.hash(), Result);
  return Result;
}

Expr Rewriter::rewrite(const Expr &Value) {
  if (!Value.is(ExprKind::Sum)) {
    if (auto Replacement = Replace(Value))
      return *Replacement;
    llvm::SmallVector<Expr, 3> Operands;
    for (const Expr &Operand : Value.operands())
      Operands.push_back((*this)(Operand));
    return Value.withOperands(Operands);
  }

  llvm::SmallVector<Expr, 16> Factors;
  bool Changed = false;
  for (const Term &Term : Value.terms())
    for (const Expr &Factor : Term.Factors)
      Changed |= Factors.emplace_back((*this)(Factor)) != Factor;
  if (!Changed)
    return Value;
  llvm::SmallVector<Multiple, 8> Parts;
  Expr *Next = Factors.begin();
  for (const Term &Term : Value.terms()) {
    Expr Product = Term.Factors.empty() ? 1 : std::move(*Next++);
    for (size_t Taken = 1; Taken < Term.Factors.size(); ++Taken)
      Product *= *Next++;
    Parts.push_back({Term.Coefficient, std::move(Product)});
  }
  return sumOf(Parts, Value.denominator());
}

static Expr replaceAtom(const Expr &Value, const Expr &Atom, const Expr &Replacement) {
  return Rewriter(
      [&](const Expr &E) -> std::optional<Expr> {
        if (E == Atom)
          return Replacement;
        return E.mayContain(Atom) ? std::nullopt : std::optional(E);
      },
      Atom.loops() ? std::optional(Atom.loops()) : std::nullopt)(Value);
}

Expr substitute(const Expr &Value, const Expr &Atom, const Expr &Replacement) {
  return Value.mayContain(Atom) ? recall<replaceAtom>(Value, Atom, Replacement) : Value;
}

std::optional<llvm::SmallVector<Expr, 3>> coefficients(const Expr &Value, const Expr &Atom) {
  llvm::SmallVector<llvm::SmallVector<Term, 4>, 3> ByPower(1);
  for (Term Term : Value.terms()) {
    const size_t Power = llvm::count(Term.Factors, Atom);
    llvm::erase(Term.Factors, Atom);
    if (llvm::any_of(Term.Factors, [&](const Expr &Other) { return contains(Other, Atom); }))
      return std::nullopt;
    ByPower.resize(std::max(ByPower.size(), Power + 1));
    ByPower[Power].push_back(std::move(Term));
  }
  llvm::SmallVector<Expr, 3> Result;
  for (auto &Terms : ByPower)
    Result.push_back(Expr::polynomial(std::move(Terms), Value.denominator()));
  return Result;
}

bool isLinearIn(const Expr &Value, const Expr &Atom) {
  auto Hides = [&](const Expr &Factor) { return Factor != Atom && contains(Factor, Atom); };
  return llvm::all_of(Value.terms(), [&](const Term &Term) {
    return llvm::count(Term.Factors, Atom) <= 1 && llvm::none_of(Term.Factors, Hides);
  });
}

std::optional<Linear> linearIn(const Expr &Value, const Expr &Atom) {
  if (!Value.mayContain(Atom))
    return Linear{0, Value};
  auto Powers = coefficients(Value, Atom);
  if (!Powers || Powers->size() > 2)
    return std::nullopt;
  return Linear{Powers->size() == 2 ? Powers->back() : 0, Powers->front()};
}

Division divide(const Expr &Value, const Expr &Divisor) {
  Division Parts{0, Value};
  if (Divisor == 0 || Value.denominator() != 1 || Divisor.denominator() != 1)
    return Parts;
  const Term &Leading = Divisor.terms().front();
  for (;;) {
    llvm::SmallVector<Term, 4> Step;
    for (const Term &Term : Parts.Remainder.terms())
      if (auto Quotient = quotientOf(Term, Leading)) {
        Step.push_back(std::move(*Quotient));
        if (Divisor.is(ExprKind::Sum)) // Its lower terms change what is left.
          break;
      }
    if (Step.empty())
      return Parts;
    const Expr Multiple = Expr::polynomial(std::move(Step));
    Parts = {Parts.Quotient + Multiple, Parts.Remainder - Multiple * Divisor};
  }
}

Integer constantTerm(const Expr &Value) {
  const auto Terms = Value.terms();
  if (Terms.empty() || !Terms.back().Factors.empty())
    return Integer(0);
  const Integer &Last = Terms.back().Coefficient;
  return Value.denominator() == 1 ? Last : llvm::floorDiv(Last, Value.denominator());
}

Expr allOf(llvm::ArrayRef<Expr> Conditions) {
  return std::accumulate(Conditions.begin(), Conditions.end(), Expr(1), both);
}

std::optional<Expr> sumOver(const Expr &Value, const Expr &Counter, const Expr &Begin,
                            const Expr &End) {
  auto Powers = coefficients(Value, Counter);
  if (!Powers)
    return std::nullopt;
  const auto Count = static_cast<int64_t>(Powers->size());
  const auto UpToEnd = powerSums(End, Count), UpToBegin = powerSums(Begin, Count);
  Expr Total;
  for (int64_t Degree = 0; Degree < Count; ++Degree)
    Total += (*Powers)[Degree] * (UpToEnd[Degree] - UpToBegin[Degree]);
  return Total;
}

} // namespace offload
