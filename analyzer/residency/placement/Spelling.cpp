#include "analyzer/residency/placement/Spelling.h"

#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/Prover.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <numeric>

namespace offload::residency::placement {
namespace {

/// The same tests without their divisions, where that can be: n/2 >= 1 is n >= 2.
Expr withoutDivisions(const Expr &Condition) {
  return Rewriter([](const Expr &Test) -> std::optional<Expr> {
    if (!Test.is(ExprKind::NonNegative))
      return Test.isCondition() ? std::nullopt : std::optional(Test);
    for (const Term &Part : Test.operand(0).terms()) {
      if (Part.Factors.size() != 1 || !Part.Factors.front().is(ExprKind::FloorDiv) ||
          abs(Part.Coefficient) != 1 || Test.operand(0).denominator() != 1)
        continue;
      const Expr &Floor = Part.Factors.front(), &Dividend = Floor.operand(0),
                 &Divisor = Floor.operand(1);
      const Expr Rest = Test.operand(0) - Floor * Part.Coefficient;
      if (!contains(Rest, Floor))
        return withoutDivisions(Part.Coefficient > 0 ? nonNegative(Dividend + Rest * Divisor)
                                                     : less(Dividend, (Rest + 1) * Divisor));
    }
    return Test;
  })(Condition);
}

/// Whether the limits of its symbols keep \p Divisor from 0.
bool isPositive(const Expr &Divisor) {
  return llvm::all_of(Divisor.terms(), [](const Term &Part) {
    return Part.Coefficient > 0 && llvm::all_of(Part.Factors, [](const Expr &Factor) {
             return Factor.symbol() && Factor.symbol()->Limits &&
                    Factor.symbol()->Limits->Least > 0;
           });
  });
}

/// An array may have more elements than a product of two ints can count.
Expr withLongProducts(const Expr &Words) {
  if (!Words.is(ExprKind::Sum) || Words.denominator() != 1)
    return Words;
  Expr Made;
  for (Term Part : Words.terms()) {
    double Most = 1;
    bool IsInt = Part.Factors.size() > 1;
    for (const Expr &Factor : Part.Factors) {
      const bool HasLimits = Factor.symbol() && Factor.symbol()->Limits;
      const int64_t Own = HasLimits ? Factor.symbol()->Limits->Most : INT32_MAX;
      IsInt &= Own <= UINT32_MAX;
      Most *= static_cast<double>(Own);
    }
    auto *Named = llvm::find_if(Part.Factors, [](const Expr &Factor) {
      return Factor.symbol() && Factor.symbol()->Limits;
    });
    if (IsInt && Most > INT32_MAX && Named != Part.Factors.end())
      *Named = symbolFor("(long)" + Named->symbol()->Name, "", Named->symbol()->Limits);
    Made += std::accumulate(Part.Factors.begin(), Part.Factors.end(), Expr(Part.Coefficient),
                            std::multiplies());
  }
  return Made;
}

/// Spells the part of an expression that is only evaluated where some tests have held.
class Writer {
public:
  explicit Writer(Expr Holds = 1) : Holds(std::move(Holds)) {}

  std::string write(const Expr &Words) const { return toString(lower(Words)); }

private:
  Expr lower(const Expr &Words) const {
    return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      const llvm::ArrayRef<Expr> Operands = Atom.operands();
      // The source may only divide under a test, or in a loop that is empty.
      if ((Atom.is(ExprKind::FloorDiv) || Atom.is(ExprKind::Mod)) && !isNonZero(Operands[1]))
        return choose(isTrue(Operands[1]), Atom, 0);
      switch (Atom.kind()) {
      case ExprKind::Select:
        return choose(Operands[0], Operands[1], Operands[2]);
      case ExprKind::Min:
      case ExprKind::Max: {
        const Expr &First = Operands.front();
        const Expr Rest =
            Operands.size() == 2 ? Operands[1] : Expr::atom(Atom.kind(), Operands.drop_front());
        const bool IsMin = Atom.is(ExprKind::Min);
        return choose(lessEqual(First, Rest), IsMin ? First : Rest, IsMin ? Rest : First);
      }
      case ExprKind::FloorDiv:
        return lowerFloor(Operands[0], Operands[1]);
      case ExprKind::Mod:
        if (isNonNegative(Operands[0]))
          return std::nullopt;
        return lower(Operands[0]) - lower(Operands[1]) * lowerFloor(Operands[0], Operands[1]);
      case ExprKind::NonNegative:
        if (const Expr Plain = withoutDivisions(Atom); Plain != Atom)
          return lower(Plain);
        if (const Expr Wide = withLongProducts(Operands[0]); Wide != Operands[0])
          return nonNegative(lower(Wide));
        return std::nullopt;
      default:
        return std::nullopt;
      }
    })(withLongProducts(Words));
  }

  /// It prints as a comparison, since a difference of unsigned sizes could wrap.
  Expr choose(const Expr &Condition, const Expr &Then, const Expr &Else) const {
    const Expr Test = withoutDivisions(Condition);
    return symbolFor(llvm::formatv("({0} ? {1} : {2})", write(Test),
                                   Writer(both(Holds, Test)).write(Then),
                                   Writer(both(Holds, negation(Test))).write(Else)));
  }

  /// A dividend that is negative is turned round: floor(-x/4) is -((x + 3)/4).
  Expr lowerFloor(const Expr &Dividend, const Expr &Divisor) const {
    auto Divide = [&](const Expr &Value) {
      return symbolFor(
          "(" + toString(Expr::atom(ExprKind::FloorDiv, {lower(Value), lower(Divisor)})) + ")");
    };
    const Expr Opposite = Divisor - 1 - Dividend;
    if (isNonNegative(Dividend))
      return Divide(Dividend);
    if (isNonNegative(Opposite))
      return -Divide(Opposite);
    return symbolFor(llvm::formatv("({0} ? {1} : {2})", write(nonNegative(Dividend)),
                                   toString(Divide(Dividend)), toString(-Divide(Opposite))));
  }

  bool isNonZero(const Expr &Divisor) const {
    return isPositive(Divisor) || isTrue(Divisor) == 1 ||
           llvm::is_contained(conjuncts(Holds), isTrue(Divisor)) || isNonNegative(Divisor - 1);
  }

  bool isNonNegative(const Expr &Value) const {
    const Bindings Unbound;
    std::vector<Expr> Assumed;
    return Prover(Unbound, &Assumed).given(Holds).isNonNegative(Value, /*AtLargeSizes=*/false) &&
           llvm::none_of(Assumed, mentionsSigned);
  }

  const Expr Holds;
};

} // namespace

Expr symbolFor(const std::string &Text, llvm::StringRef Context,
               std::optional<Symbol::Range> Limits) {
  Symbol Made{llvm::xxh3_64bits(Text + Context.str()), Symbol::Role::Size, Text};
  Made.Limits = Limits;
  return Expr(std::make_shared<Symbol>(std::move(Made)));
}

bool mentionsSigned(const Expr &Words) {
  bool Found = false;
  forEachAtom(Words, [&](const Expr &Atom) {
    return !(Found |= Atom.symbol() && Atom.symbol()->Limits && Atom.symbol()->Limits->Least < 0);
  });
  return Found;
}

std::string spell(const Expr &Words) {
  std::string Text = Writer().write(Words);
  if (!llvm::StringRef(Text).contains('-') && !llvm::StringRef(Text).contains("(long)"))
    return Text;
  // A part that wraps as an unsigned int would not wrap back in a wider sum.
  const Expr Widened = Rewriter([](const Expr &Atom) -> std::optional<Expr> {
    const SymbolRef &Word = Atom.symbol();
    if (!Word || !Word->Limits || Word->Limits->Most != UINT32_MAX)
      return std::nullopt;
    return symbolFor("(long)" + Word->Name, "", Symbol::Range{Word->Limits->Least, INT64_MAX});
  })(Words);
  return Widened == Words ? Text : Writer().write(Widened);
}

} // namespace offload::residency::placement
