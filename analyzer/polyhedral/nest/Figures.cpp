#include "analyzer/polyhedral/nest/Figures.h"
#include "analyzer/polyhedral/integer/Counter.h"
#include "analyzer/polyhedral/integer/Maximum.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Measure = llvm::function_ref<std::optional<Expr>(Solver &, const Domain &, Lowering &)>;

/// Tries the strategies in turn, until one needs to drop no condition.
Quantity measureDomain(Workspace &Shared, const Nest &Around, const Nest &Loops, DomainRules Rules,
                       const Location &Where, Measure Take) {
  Quantity Best = Quantity::unknown(tooComplex(Where));
  for (const Strategy &How : strategiesFor(Shared.Sizes)) {
    Rules.How = How;
    bool Settled = false;
    Shared.attempt({}, [&](Solver &Solve) {
      Quantity Trust;
      Solve.Given = knownWithin(Shared, Around, How, Trust);
      const Domain Points = makeDomain(Shared, Solve, Loops, Rules);
      Lowering Lower = Points.lowering(Solve);
      const auto Formula = Take(Solve, Points, Lower);
      Settled = !Lower.Widened;
      if (!Settled && Best.Is != Bound::Unknown)
        return;
      Best = Points.Trust;
      inherit(Best, Trust);
      Best.Formula = Formula.value_or(0);
      if (!Formula && Settled)
        Best.Is = Bound::Unknown;
      if (!Settled || (!Formula && Best.Reasons.empty()))
        Best.weaken(Formula ? Bound::Upper : Bound::Unknown,
                    {Where, "a bound or a condition here is not linear in the loop counters"});
    });
    if (Settled)
      break;
  }
  return Best;
}

/// The common case: no bound, condition or weight varies.
std::optional<Expr> sumOverBox(const Workspace &Shared, const Nest &Loops, LoopMask Varying) {
  Expr Sum = Loops.Values.front(), Runs = 1;
  for (const Expr &Condition : Loops.Conditions)
    Runs = both(Runs, Condition);
  auto IsFixed = [&](const Range &Each) {
    return !((Each.End - Each.Begin).loops() & Varying) &&
           !hasDataBounds(Each, EveryLoop, Shared.Sizes);
  };
  if (((Sum.loops() | Runs.loops()) & Varying) || !llvm::all_of(Loops.Ranges, IsFixed))
    return std::nullopt;
  for (const Range &Each : Loops.Ranges)
    Sum *= max(Each.End - Each.Begin, 0);
  return select(Runs, Sum, 0);
}

/// Replaces the data that varies with \p Loops by what limits it.
void limitData(Quantity &Figure, LoopMask Loops, const Location &Where) {
  if (!variesWithData(Figure.Formula, Loops))
    return;
  const auto Most = limitsOf(Figure.Formula, Loops).Most;
  Figure.Formula = Most.value_or(0);
  Figure.weaken(Most ? Bound::Upper : Bound::Unknown,
                {Where, "the amount differs from trip to trip of this loop, and depends on data"});
}

Integer contentOf(const Expr &Value) {
  Integer Common(0);
  for (const Term &Each : Value.terms())
    Common = gcd(Common, abs(Each.Coefficient));
  return Common;
}

Quantity maximumWithin(Workspace &Shared, const Frame &Around, const Expr &Formula) {
  Nest Loops = Around.Around;
  const Location Where = Loops.Ranges.empty() ? Location() : Loops.Ranges.back().Where;
  Quantity Limited{.Formula = Formula};
  limitData(Limited, EveryLoop, Where);
  if (!Limited.Formula.loops())
    return Limited;
  Loops.Values = {Limited.Formula};

  bool Everywhere = false;
  Quantity Largest = measureDomain(Shared, {}, connectedPart(std::move(Loops)), {}, Where,
                                   [&](Solver &Solve, const Domain &Points, Lowering &Lower) {
                                     const Maximum Found = maximize(
                                         Solve, Points.points(Solve, Lower),
                                         Points.variables(Shared.Names), Points.Values.front());
                                     Everywhere = Found.Everywhere;
                                     Lower.Widened &= !Everywhere;
                                     return Found.Value;
                                   });
  // If data decides which trips happen, it may leave out the largest.
  if (Everywhere) {
    Largest.Is = Bound::Exact;
    Largest.Reasons.clear();
  } else {
    inherit(Largest, Around.Trust);
  }
  inherit(Largest, Limited);
  return Largest;
}

} // namespace

Quantity sumOverNest(Workspace &Shared, const Frame &Around, const Nest &Loops,
                     const Location &Where) {
  if (auto Product = sumOverBox(Shared, Loops, Around.Inner))
    return {.Formula = *Product};
  return Shared.remember(mixHash(Around.Hash, Loops.hash()), [&] {
    Quantity Weight{.Formula = Loops.Values.front()};
    limitData(Weight, Around.Inner, Where);
    Nest Limited = Loops;
    Limited.Values = {Weight.Formula};
    auto Add = [&](Solver &Solve, const Domain &Points, Lowering &Lower) {
      std::optional<Expr> Total = 0;
      for (Piece &Each : Points.points(Solve, Lower))
        Lower.forEachCase(std::move(Each), Points.Values, [&](Piece Case, auto Values) {
          const auto Part = sumOverPoints(Solve, Case, Points.variables(Shared.Names), Values[0]);
          Total = Total && Part ? std::optional(*Total + *Part) : std::nullopt;
        });
      return Total;
    };
    Quantity Sum = measureDomain(Shared, Around.Around, Limited,
                                 {.Varying = Around.Inner, .CountsTrips = true}, Where, Add);
    inherit(Sum, Weight);
    return Sum;
  });
}

Quantity countDistinctValues(Workspace &Shared, const Frame &Around, const Nest &Loops,
                             const Location &Where) {
  auto Count = [&](Solver &Solve, const Domain &Points, Lowering &Lower) {
    LoopMask Moving = 0;
    for (const Expr &Value : Points.Values)
      Moving |= Value.loops();
    VariableList Counted, Hidden;
    for (const Expr &Counter : Points.Counters)
      (Counter.loops() & Moving ? Counted : Hidden).push_back(Shared.Names.variableFor(Counter));
    return countPoints(Solve, Solve.project(Points.points(Solve, Lower), Hidden), Counted);
  };
  return measureDomain(Shared, Around.Around, Loops, {.Varying = Around.Inner}, Where, Count);
}

Quantity largestWithin(Workspace &Shared, const Frame &Around, Quantity Figure) {
  if (Figure.Is == Bound::Unknown) {
    Figure.Formula = 0;
    Figure.Value.reset();
    return Figure;
  }
  if (Figure.Formula.loops()) {
    // Bytes and flops are often multiples of one count.
    const Integer Scale = contentOf(Figure.Formula), Divisor = Figure.Formula.denominator();
    const Expr Unit = exactDiv(Figure.Formula * Divisor, Scale);
    const Quantity &Largest =
        Shared.remember(mixHash(mixHash(Around.Hash, Around.Trust.Reasons.size()), Unit.hash()),
                        [&] { return maximumWithin(Shared, Around, Unit); });
    Figure.Formula =
        Divisor == 1 ? Largest.Formula * Scale : floorDiv(Largest.Formula * Scale, Divisor);
    inherit(Figure, Largest);
  }
  if (Figure.Is != Bound::Unknown)
    Figure.Value = Shared.Sizes.evaluate(Figure.Formula);
  // A formula may rely on the loops around it having a trip.
  if (Figure.Value && *Figure.Value < 0) {
    Figure.Formula = max(Figure.Formula, 0);
    Figure.Value = Integer(0);
  }
  return Figure;
}

Quantity leastOf(Workspace &Shared, Quantity Left, const Quantity &Right) {
  auto Rank = [&](const Quantity &Figure) {
    if (Figure.Is == Bound::Unknown)
      return 0;
    bool HasNumber = true;
    forEachAtom(Figure.Formula, [&](const Expr &Atom) {
      const bool IsKnown = Shared.Sizes.find(Atom) || Atom.hasRole(Symbol::Role::Counter);
      HasNumber &= IsKnown || !Atom.symbol();
      return !IsKnown;
    });
    return HasNumber ? 3 : hasUnboundTrips(Figure.Formula, Shared.Sizes) ? 1 : 2;
  };
  if (Rank(Left) != Rank(Right) || Left.Is == Bound::Unknown)
    return Rank(Left) < Rank(Right) ? Right : Left;
  Left.Formula = min(Left.Formula, Right.Formula);
  inherit(Left, Right);
  return Left;
}

Remark tooComplex(const Location &Where) {
  return {Where, "the bounds and subscripts here are too complex to count exactly"};
}

} // namespace offload::polyhedral
