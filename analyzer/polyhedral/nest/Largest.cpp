#include "analyzer/polyhedral/nest/Largest.h"
#include "analyzer/polyhedral/integer/Maximum.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

/// A region has dozens of maxima, and the cases of one multiply. Those of a triangular solver take
/// a tenth of this.
constexpr int64_t Budget = Solver::UsualBudget / 10;

/// Decides the conditions on sizes alone, by the bound sizes or for large ones.
Quantity atLargeSizes(const Expr &Formula, const Bindings &Sizes) {
  Quantity Decided;
  Decided.Formula = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.symbol() || (!Atom.loops() && !Atom.isCondition()))
      return Atom;
    if (Atom.loops() || Atom.operand(0).isCondition())
      return std::nullopt;
    Expr Holds = Atom.is(ExprKind::NonNegative) ? leadingPiece(Atom, Sizes) : Sizes.apply(Atom);
    if (!Holds.constant())
      return Atom;
    require(Decided, Holds == 1 ? Atom : negation(Atom));
    return Holds;
  })(Formula);
  return Decided;
}

class Maximizer {
public:
  Maximizer(Workspace &Shared, const Frame &Around)
      : Shared(Shared), Around(Around),
        Where(Around.Around.Ranges.empty() ? Location() : Around.Around.Ranges.back().Where) {}
  Quantity largest(const Expr &Formula, bool WorthExactness);

private:
  std::optional<Quantity> attempt(const Quantity &Figure, bool BindSizes, int64_t Most);
  Quantity termByTerm(const Quantity &Figure);

  Workspace &Shared;
  const Frame &Around;
  Location Where;
};

std::optional<Quantity> Maximizer::attempt(const Quantity &Figure, bool BindSizes, int64_t Most) {
  if (!Figure.Formula.loops())
    return Figure;
  Nest Loops = Around.Around;
  Loops.Values = {Figure.Formula};
  Loops = connectedPart(std::move(Loops));
  if (BindSizes && !hasBoundSize(Loops, Shared.Sizes))
    return std::nullopt;

  std::optional<Quantity> Largest;
  auto Work = [&](Solver &Solve) {
    Domain Points = makeDomain(Shared, Solve, std::move(Loops), {.How = {.BindSizes = BindSizes}});
    Lowering Lower = Points.lowering(Solve);
    const Maximum Found = maximize(Solve, Points.points(Shared, Solve, Lower),
                                   Points.variables(Shared.Names), Points.Values.front());
    Largest = Figure;
    Largest->Formula = Found.Value;
    // If data decides which trips happen, it may leave out the largest.
    inherit(Points.Precision, Around.Precision);
    if (Lower.Widened)
      Points.Precision.weaken(Bound::Upper, boundIsNotLinear(Where));
    if (Found.Everywhere)
      dropImprecision(Points.Precision);
    inherit(*Largest, Points.Precision);
  };
  Shared.attempt({}, Work, Most);
  return Largest;
}

/// Each term with cases of its own is taken at its largest, and so are all the others together.
Quantity Maximizer::termByTerm(const Quantity &Figure) {
  llvm::SmallVector<Expr, 8> Parts(1);
  Quantity Sum = Figure;
  Sum.Formula = 0;
  for (const Term &Term : Figure.Formula.terms()) {
    const Expr Value = Expr::polynomial({Term}, Figure.Formula.denominator());
    if (!Value.loops())
      Sum.Formula += Value;
    else if (llvm::any_of(Term.Factors,
                          [](const Expr &Atom) { return Atom.loops() && !Atom.symbol(); }))
      Parts.push_back(Value);
    else
      Parts.front() += Value;
  }
  Sum.weaken(Bound::Upper, {Where, "which trip of this loop does the most is too complex to tell"});
  for (const Expr &Part : Parts) {
    auto Most = attempt({.Formula = Part}, false, Budget / 2);
    if (!Most && !(Most = attempt({.Formula = Part}, true, Budget / 2)))
      return Quantity::unknown(Sum.Reasons.back());
    if (&Part != &Parts.front()) // It may be negative, and zero in its other case.
      Most->Formula = max(Most->Formula, 0);
    Sum = Sum + *Most;
  }
  return Sum;
}

Quantity Maximizer::largest(const Expr &Formula, bool WorthExactness) {
  Quantity Figure{.Formula = Formula};
  limitData(Figure, EveryLoop, Where);
  if (auto Found = attempt(Figure, false, Budget / 3))
    return *Found;
  Quantity Decided = atLargeSizes(Figure.Formula, Shared.Sizes);
  inherit(Decided, Figure);
  if (WorthExactness)
    for (const bool BindSizes : {false, true})
      if (auto Found = attempt(Decided, BindSizes, Budget))
        return *Found;
  return termByTerm(Decided);
}

} // namespace

Quantity largestWithin(Workspace &Shared, const Frame &Around, Quantity Figure) {
  if (Figure.Exactness == Bound::Unknown) {
    Figure.Formula = 0;
    Figure.Value.reset();
    return Figure;
  }
  if (Figure.Formula.loops()) {
    // Bytes and flops are often multiples of one count.
    const Integer Scale = contentOf(Figure.Formula * Figure.Formula.denominator()),
                  Divisor = Figure.Formula.denominator();
    const Expr Unit = exactDiv(Figure.Formula * Divisor, Scale);
    const bool IsExact = Figure.Exactness == Bound::Exact;
    const uint64_t Key = mixHash(Around.Hash, 2 * Around.Precision.Reasons.size() + IsExact);
    const Quantity &Largest = Shared.remember(mixHash(Key, Unit.hash()), [&] {
      return Maximizer(Shared, Around).largest(Unit, IsExact);
    });
    Figure.Formula =
        Divisor == 1 ? Largest.Formula * Scale : floorDiv(Largest.Formula * Scale, Divisor);
    inherit(Figure, Largest);
  }
  if (Figure.Exactness != Bound::Unknown)
    Figure.Value = Shared.Sizes.evaluate(Figure.Formula);
  // A formula may rely on the loops around it having a trip.
  if (Figure.Value && *Figure.Value < 0) {
    Figure.Formula = max(Figure.Formula, 0);
    Figure.Value = Integer(0);
  }
  return Figure;
}

} // namespace offload::polyhedral
