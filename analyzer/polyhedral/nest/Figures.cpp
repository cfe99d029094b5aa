#include "analyzer/polyhedral/nest/Figures.h"
#include "analyzer/polyhedral/integer/Counter.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Measure = llvm::function_ref<std::optional<Expr>(Solver &, const Domain &, Lowering &)>;

/// Tries the strategies in turn, until one needs to drop no condition.
Quantity measureDomain(Workspace &Shared, const Nest &Around, const Nest &Loops, DomainRules Rules,
                       const Location &Where, Measure Take) {
  Quantity Best = Quantity::unknown(tooComplex(Where));
  for (const Strategy &How :
       strategiesFor(hasBoundSize(Loops, Shared.Sizes) || hasBoundSize(Around, Shared.Sizes))) {
    Rules.How = How;
    bool Settled = false;
    Shared.attempt({}, [&](Solver &Solve) {
      Quantity Precision;
      Solve.Given = knownWithin(Shared, Around, How, Precision);
      const Domain Points = makeDomain(Shared, Solve, Loops, Rules);
      Lowering Lower = Points.lowering(Solve);
      const auto Formula = Take(Solve, Points, Lower);
      Settled = !Lower.Widened;
      if (!Settled && Best.Exactness != Bound::Unknown)
        return;
      Best = Points.Precision;
      inherit(Best, Precision);
      Best.Formula = Formula.value_or(0);
      if (!Formula && Settled)
        Best.Exactness = Bound::Unknown;
      if (!Settled || (!Formula && Best.Reasons.empty()))
        Best.weaken(Formula ? Bound::Upper : Bound::Unknown, boundIsNotLinear(Where));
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
  auto IsFixed = [&](const Range &Range) {
    return !((Range.End - Range.Begin).loops() & Varying) &&
           !hasDataBounds(Range, EveryLoop, Shared.Sizes);
  };
  if (((Sum.loops() | Runs.loops()) & Varying) || !llvm::all_of(Loops.Ranges, IsFixed))
    return std::nullopt;
  for (const Range &Range : Loops.Ranges)
    Sum *= max(Range.End - Range.Begin, 0);
  return select(Runs, Sum, 0);
}

/// For a short outermost loop whose trips differ too much for one formula, such as a doubling size.
std::optional<Quantity> sumTripByTrip(Workspace &Shared, const Frame &Around, const Nest &Loops,
                                      const Location &Where) {
  constexpr int64_t MostTrips = 32;
  if (Loops.Ranges.empty())
    return std::nullopt;
  const Range &Outer = Loops.Ranges.front();
  const auto Trips = (Outer.End - Outer.Begin).smallConstant();
  if (!Trips || *Trips > MostTrips)
    return std::nullopt;
  Quantity Total;
  for (int64_t Trip = 0; Trip < *Trips; ++Trip) {
    Nest Inner = Loops;
    Inner.Ranges.erase(Inner.Ranges.begin());
    Inner.substitute(Outer.Counter, Outer.Begin + Trip);
    const Quantity Part = sumOverNest(Shared, Around, Inner, Where);
    if (Part.Exactness == Bound::Unknown)
      return std::nullopt;
    Total.Formula += Part.Formula;
    inherit(Total, Part);
  }
  return Total;
}

/// What a bound tells the user, from least to most.
enum class Usefulness : uint8_t { Nothing, FormulaInTrips, FormulaInSizes, Number };

Usefulness usefulnessOf(const Quantity &Figure, const Bindings &Sizes) {
  if (Figure.Exactness == Bound::Unknown)
    return Usefulness::Nothing;
  bool HasNumber = true;
  forEachAtom(Figure.Formula, [&](const Expr &Atom) {
    const bool IsKnown = Sizes.find(Atom) || Atom.hasRole(Symbol::Role::Counter);
    HasNumber &= IsKnown || !Atom.symbol();
    return !IsKnown;
  });
  if (HasNumber)
    return Usefulness::Number;
  return hasUnboundTrips(Figure.Formula, Sizes) ? Usefulness::FormulaInTrips
                                                : Usefulness::FormulaInSizes;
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
      for (BasicSet &Basic : Points.points(Shared, Solve, Lower))
        Lower.forEachCase(std::move(Basic), Points.Values, [&](BasicSet Case, auto Values) {
          const auto Part = sumOverPoints(Solve, Case, Points.variables(Shared.Names), Values[0]);
          Total = Total && Part ? std::optional(*Total + *Part) : std::nullopt;
        });
      return Total;
    };
    Quantity Sum = measureDomain(Shared, Around.Around, Limited,
                                 {.Varying = Around.Inner, .CountsTrips = true}, Where, Add);
    inherit(Sum, Weight);
    return Sum.Exactness == Bound::Unknown
               ? sumTripByTrip(Shared, Around, Loops, Where).value_or(Sum)
               : Sum;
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
    return countPoints(Solve, Solve.project(Points.points(Shared, Solve, Lower), Hidden), Counted);
  };
  return measureDomain(Shared, Around.Around, Loops, {.Varying = Around.Inner}, Where, Count);
}

Quantity leastOf(Workspace &Shared, Quantity Left, const Quantity &Right) {
  const Usefulness OfLeft = usefulnessOf(Left, Shared.Sizes);
  const Usefulness OfRight = usefulnessOf(Right, Shared.Sizes);
  if (OfLeft != OfRight || Left.Exactness == Bound::Unknown)
    return OfLeft < OfRight ? Right : Left;
  Left.Formula = min(Left.Formula, Right.Formula);
  inherit(Left, Right);
  return Left;
}

} // namespace offload::polyhedral
