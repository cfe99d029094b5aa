#include "analyzer/symbolic/Prover.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload {

using Kind = ExprKind;

/// Replaces one atom after another by its worst case, until only sizes are left.
class Prover::Attempt {
public:
  Attempt(const Prover &Given, bool AtLargeSizes) : Given(Given), AtLargeSizes(AtLargeSizes) {}

  bool holds(const Expr &Value) {
    const size_t Before = Needs.size();
    if (attempt(Value))
      return true;
    Needs.resize(Before);
    return false;
  }

  std::vector<Expr> Needs;

private:
  bool attempt(const Expr &Value) {
    if (auto Number = Value.constant())
      return *Number >= 0;
    if (--StepsLeft < 0)
      return false;
    for (const Expr &Fact : Given.Known)
      if (Fact.loops() == Value.loops() && (Value - Fact).constant().value_or(Integer(-1)) >= 0)
        return true;
    for (const Term &Term : Value.terms())
      for (const Expr &Factor : Term.Factors)
        if (!Factor.symbol() || (Factor.symbol()->Limits && !Factor.hasRole(Symbol::Role::Size)))
          return withoutAtom(Value, Factor);
    for (const Prover::Range &Loop : llvm::reverse(Given.Counters))
      if (contains(Value, Loop.Counter))
        return withoutCounter(Value, Loop);
    return ofSizes(Value);
  }

  bool withoutAtom(const Expr &Value, const Expr &Atom) {
    auto Line = linearIn(Value, Atom);
    if (!Line)
      return false;
    const bool Rising = holds(Line->Slope);
    if (!Rising && !holds(-Line->Slope))
      return false;
    auto TryWith = [&](const Expr &Instead) { return holds(Line->Slope * Instead + Line->Rest); };
    const auto Operands = Atom.operands();
    switch (Atom.kind()) {
    case Kind::Min:
    case Kind::Max:
      if (Atom.is(Kind::Max) == Rising)
        return TryWith(Operands[0]) || TryWith(Operands[1]);
      return TryWith(Operands[0]) && TryWith(Operands[1]);
    case Kind::Select:
      return TryWith(Operands[1]) && TryWith(Operands[2]);
    case Kind::Mod:
      return TryWith(Rising ? 0 : Operands[1] - 1);
    case Kind::FloorDiv:
      if (Rising && holds(Operands[0]) && TryWith(0))
        return true;
      if (auto Divisor = Operands[1].constant())
        return TryWith(exactDiv(Rising ? Operands[0] - Operands[1] + 1 : Operands[0], *Divisor));
      return false;
    default: {
      const Symbol::Range Limits =
          Atom.symbol() ? Atom.symbol()->Limits.value_or(Symbol::Range{}) : Symbol::Range{0, 1};
      return TryWith(Rising ? Limits.Least : Limits.Most);
    }
    }
  }

  bool withoutCounter(const Expr &Value, const Prover::Range &Loop) {
    auto AllHold = [&](const Expr &Shifted) {
      auto Powers = coefficients(substitute(Value, Loop.Counter, Shifted), Loop.Counter);
      return Powers &&
             llvm::all_of(llvm::reverse(*Powers), [&](const Expr &Expr) { return holds(Expr); });
    };
    return AllHold(Loop.Begin + Loop.Counter) ||
           (Loop.End && AllHold(*Loop.End - 1 - Loop.Counter));
  }

  bool ofSizes(const Expr &Value) {
    const auto Terms = Value.terms();
    for (const Term &Term : Terms)
      for (const Expr &Factor : Term.Factors)
        if (!Factor.hasRole(Symbol::Role::Size) && !Factor.hasRole(Symbol::Role::Trips))
          return false;
    const bool Plain = llvm::all_of(Terms, [](const Term &Term) { return Term.Coefficient > 0; });
    if (!Given.Assumed || Value.loops() ||
        (!Plain && (!AtLargeSizes || signAtLargeSizes(Value) != 1)) ||
        Given.Sizes.evaluate(Value).value_or(Integer(0)) < 0)
      return false;
    Needs.push_back(nonNegative(Value));
    return true;
  }

  const Prover &Given;
  bool AtLargeSizes;
  int StepsLeft = 200; ///< A subscript in a tiled nest takes about 20.
};

Prover Prover::given(const Expr &Condition) const {
  Prover Inner = *this;
  for (const Expr &Part : conjuncts(Condition))
    if (Part.is(Kind::NonNegative))
      Inner.Known.push_back(Part.operand(0));
  return Inner;
}

Prover Prover::givenCounter(const Expr &Counter, const Expr &Begin, std::optional<Expr> End) const {
  Prover Inner = End ? given(less(Begin, *End)) : *this;
  Inner.Counters.push_back({Counter, Begin, std::move(End)});
  return Inner;
}

bool Prover::isNonNegative(const Expr &Value, bool AtLargeSizes) const {
  Attempt Proof(*this, AtLargeSizes);
  if (!Proof.holds(Value))
    return false;
  for (const Expr &Need : Proof.Needs)
    if (!llvm::is_contained(*Assumed, Need))
      Assumed->push_back(Need);
  return true;
}

std::optional<bool> Prover::decide(const Expr &Condition) const {
  const auto Known = Sizes.evaluate(Condition);
  if (!Known || (!Assumed && !Condition.constant()))
    return std::nullopt;
  if (!Condition.constant())
    Assumed->push_back(*Known != 0 ? Condition : negation(Condition));
  return *Known != 0;
}

bool Prover::assume(const Expr &Condition) const {
  if (Condition.constant())
    return Condition != 0;
  const Expr Known = Sizes.apply(Condition);
  if (!Assumed || Known == 0 || (AnySize && Known != 1))
    return false;
  if (!llvm::is_contained(*Assumed, Condition))
    Assumed->push_back(Condition);
  return true;
}

std::optional<bool> Prover::prove(const Expr &Condition) const {
  if (AnySize && Assumed) {
    Prover Certain = *this;
    Certain.Assumed = nullptr;
    return Certain.prove(Condition);
  }
  if (Condition.is(Kind::And) || Condition.is(Kind::Or)) {
    const bool Deciding = Condition.is(Kind::Or);
    bool AllKnown = true;
    for (const Expr &Part : Condition.operands()) {
      const std::optional<bool> Holds = prove(Part);
      if (Holds == Deciding)
        return Deciding;
      AllKnown &= Holds.has_value();
    }
    return AllKnown ? std::optional(!Deciding) : std::nullopt;
  }
  if (!Condition.is(Kind::NonNegative))
    return Condition.constant() ? std::optional(Condition != 0) : std::nullopt;
  if (isNonNegative(Condition.operand(0), /*AtLargeSizes=*/false))
    return true;
  if (isNonNegative(-Condition.operand(0) - 1, /*AtLargeSizes=*/false))
    return false;
  return std::nullopt;
}

static bool isRounding(const Expr &Choice) {
  return Choice.is(Kind::Select) && Choice.operand(0).is(Kind::NonNegative) &&
         llvm::any_of(Choice.operand(1).terms(), [](const Term &Term) {
           return Term.Factors.size() == 1 &&
                  (Term.Factors[0].is(Kind::FloorDiv) || Term.Factors[0].is(Kind::Mod));
         });
}

std::optional<Expr> Prover::settle(const Expr &Atom, bool Clamps,
                                   llvm::function_ref<Expr(const Expr &)> Inner) const {
  if (Atom.is(Kind::Apply))
    return Atom;
  if (isRounding(Atom) &&
      isNonNegative(Inner(Atom.operand(0).operand(0)), /*AtLargeSizes=*/!AnySize))
    return Inner(Atom.operand(1));
  if (!Atom.is(Kind::Max) && !Atom.is(Kind::Min))
    return std::nullopt;
  if (AnySize && Assumed) {
    Prover Certain = *this;
    Certain.Assumed = nullptr;
    return Certain.settle(Atom, Clamps, Inner);
  }
  const Expr Left = Inner(Atom.operand(0)), Right = Inner(Atom.operand(1));
  for (const auto &[Larger, Smaller] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (isNonNegative(Larger - Smaller, Clamps && Atom.is(Kind::Max) && Smaller == 0))
      return Atom.is(Kind::Max) ? Larger : Smaller;
  return std::nullopt;
}

Expr Prover::simplify(const Expr &Value, bool Clamps) const {
  Rewriter Settle([&](const Expr &Atom) { return settle(Atom, Clamps, Settle); });
  return Settle(Value);
}

bool mayBeNegative(const Expr &Value) {
  const Expr OfSizes = Rewriter([](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.symbol())
      return std::nullopt;
    return Expr(std::make_shared<Symbol>(Symbol{Atom.hash(), Symbol::Role::Size}));
  })(Value);
  const Bindings Unbound;
  std::vector<Expr> Assumed;
  return !Prover(Unbound, &Assumed).isNonNegative(OfSizes, /*AtLargeSizes=*/false);
}

} // namespace offload
