#include "analyzer/residency/placement/Spelling.h"

#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/Prover.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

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

/// Spells the part of an expression that is only evaluated where some tests have held.
class Writer {
public:
  explicit Writer(Expr Holds = 1) : Holds(std::move(Holds)) {}

  std::string write(const Expr &Words) const { return toString(lower(Words)); }

private:
  Expr lower(const Expr &Words) const {
    return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      const llvm::ArrayRef<Expr> Operands = Atom.operands();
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
        return std::nullopt;
      default:
        return std::nullopt;
      }
    })(Words);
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

  bool isNonNegative(const Expr &Value) const {
    const Bindings Unbound;
    std::vector<Expr> Assumed;
    return Prover(Unbound, &Assumed).given(Holds).isNonNegative(Value, /*AtLargeSizes=*/false) &&
           llvm::none_of(Assumed, mentionsSigned);
  }

  const Expr Holds;
};

} // namespace

Expr symbolFor(const std::string &Text, llvm::StringRef Context, bool MayBeNegative) {
  Symbol Made{llvm::xxh3_64bits(Text + Context.str()), Symbol::Role::Size, Text};
  if (MayBeNegative)
    Made.Limits = {INT64_MIN, INT64_MAX};
  return Expr(std::make_shared<Symbol>(std::move(Made)));
}

bool mentionsSigned(const Expr &Words) {
  bool Found = false;
  forEachAtom(Words, [&](const Expr &Atom) {
    return !(Found |= Atom.symbol() && Atom.symbol()->Limits && Atom.symbol()->Limits->Least < 0);
  });
  return Found;
}

std::string spell(const Expr &Words) { return Writer().write(Words); }

} // namespace offload::residency::placement
