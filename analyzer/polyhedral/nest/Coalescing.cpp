#include "analyzer/polyhedral/nest/Coalescing.h"
#include "analyzer/polyhedral/integer/Lowering.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

/// Trying to join a pair of loops costs about this many rows.
constexpr size_t CostOfPair = 100;

/// The values of which \p End is the least.
llvm::SmallVector<Expr, 2> alternativesOf(const Expr &End) {
  for (const Term &Term : End.terms())
    if (Term.Coefficient == End.denominator() && Term.Factors.size() == 1 &&
        Term.Factors[0].is(ExprKind::Min) && Term.Factors[0].loops()) {
      const Expr &Least = Term.Factors[0];
      auto All = alternativesOf(End - Least + Least.operand(0));
      All.append(alternativesOf(End - Least + Least.operand(1)));
      return All;
    }
  return {End};
}

Expr onNextTrip(const Expr &Value, const Expr &Counter) {
  return substitute(Value, Counter, Counter + 1);
}

/// Solves Shift(c + 1) - Shift(c) = Gap(c).
std::optional<Expr> shiftThatCloses(const Expr &Gap, const Range &Outer) {
  if (auto Sum = sumOver(Gap, Outer.Counter, 0, Outer.Counter))
    return Sum;
  const Expr Shift = -keepTerms(Gap, [](const Term &Term) { return Term.Coefficient < 0; });
  return onNextTrip(Shift, Outer.Counter) - Shift == Gap ? std::optional(Shift) : std::nullopt;
}

bool holdsOnEveryTrip(Solver &Solve, const Nest &Loops, const Range &Outer, const Expr &Condition) {
  Nest Upper;
  Upper.Ranges.assign(Loops.Ranges.begin(), &Outer + 1);
  const Set Against =
      Lowering(Solve, EveryLoop).narrow({knownWithin(Solve.Names, Upper)}, negation(Condition));
  return Solve.isEmpty(Against);
}

bool mentions(const Nest &Loops, const Expr &Counter) {
  return Loops.anyExpr([&](const Expr &Value) { return contains(Value, Counter); });
}

/// Whether the two loops are more than a box or a triangle that subscripts walk by strides.
bool needsJoining(const Nest &Loops, const Range &Outer, const Range &Inner) {
  auto HasBoth = [&](const Expr &Value) {
    return contains(Value, Outer.Counter) && contains(Value, Inner.Counter);
  };
  auto IsCurved = [&](const Expr &Value) {
    return HasBoth(Value) &&
           !(isLinearIn(Value, Outer.Counter) && isLinearIn(Value, Inner.Counter));
  };
  if (contains(Inner.Begin, Outer.Counter) ||
      (contains(Inner.End, Outer.Counter) && !isLinearIn(Inner.End, Outer.Counter)))
    return true;
  return llvm::any_of(Loops.Conditions, HasBoth) || llvm::any_of(Loops.Values, IsCurved) ||
         llvm::any_of(Loops.Ranges, [&](const Range &Range) { return HasBoth(Range.End); });
}

Expr positionFor(const Range &Outer, const Range &Inner) {
  return ownCounter(mixHash(Outer.Counter.hash(), Inner.Counter.hash()),
                    Outer.Counter.loops() | Inner.Counter.loops());
}

std::optional<Nest> joinConsecutive(Solver &Solve, const Nest &Loops, size_t OuterAt,
                                    size_t InnerAt, Quantity &Precision) {
  const Range &Outer = Loops.Ranges[OuterAt], &Inner = Loops.Ranges[InnerAt];
  const auto Found = findCoalescing(Solve, Loops, Outer, Inner);
  if (!Found)
    return std::nullopt;
  Nest Joined = Loops;
  Joined.Conditions.append(Found->Conditions);
  Joined.Conditions.push_back(less(Outer.Begin, Outer.End));
  const Expr Position = positionFor(Outer, Inner);
  Joined.Ranges[InnerAt] = {Position, substitute(Found->Start, Outer.Counter, Outer.Begin),
                            substitute(Found->Start, Outer.Counter, Outer.End), nullptr,
                            Inner.Where};
  Joined.Ranges.erase(Joined.Ranges.begin() + OuterAt);
  Joined.substitute(Inner.Counter, Position - Found->Shift);
  if (mentions(Joined, Outer.Counter))
    return std::nullopt;
  inherit(Precision, Found->Precision);
  return Joined;
}

/// Each of S threads g takes the positions g, g + S, g + 2 * S and so on, up to a limit.
std::optional<Nest> joinInterleaved(const Nest &Loops, size_t OuterAt, size_t InnerAt) {
  const Range &Outer = Loops.Ranges[OuterAt], &Inner = Loops.Ranges[InnerAt];
  if (Inner.Begin != 0 || !contains(Inner.End, Outer.Counter))
    return std::nullopt;
  const Expr Step = Outer.End - Outer.Begin;
  std::optional<Expr> Limit;
  forEachAtom(Inner.End, [&](const Expr &Atom) {
    if (Atom.is(ExprKind::FloorDiv) && Atom.operand(1) == Step)
      Limit = Atom.operand(0) + (Inner.End - Atom - 1) * Step + Outer.Counter + 1;
    return false;
  });
  if (!Limit || (Limit->loops() & Outer.Counter.loops()))
    return std::nullopt;
  Nest Joined = Loops;
  Joined.Conditions.push_back(less(0, Step));
  const Expr Position = positionFor(Outer, Inner);
  Joined.Ranges[InnerAt] = {Position, Outer.Begin, *Limit, nullptr, Inner.Where};
  Joined.Ranges.erase(Joined.Ranges.begin() + OuterAt);
  Joined.substitute(Outer.Counter, Position - Inner.Counter * Step);
  const bool UsedBetween =
      llvm::any_of(llvm::ArrayRef(Joined.Ranges).take_front(InnerAt - 1),
                   [&](const Range &Range) { return contains(Range.End - Range.Begin, Position); });
  return UsedBetween || mentions(Joined, Inner.Counter) ? std::nullopt : std::optional(Joined);
}

bool joinOnePair(Solver &Solve, Nest &Loops, bool Eagerly, Quantity &Precision) {
  for (size_t InnerAt = Loops.Ranges.size(); InnerAt-- > Loops.Free;)
    for (size_t OuterAt = InnerAt; OuterAt-- > Loops.Free;) {
      Solve.spend(1);
      if (!Eagerly && !needsJoining(Loops, Loops.Ranges[OuterAt], Loops.Ranges[InnerAt]))
        continue;
      Solve.spend(CostOfPair);
      auto Joined = joinConsecutive(Solve, Loops, OuterAt, InnerAt, Precision);
      if (Joined || (Joined = joinInterleaved(Loops, OuterAt, InnerAt))) {
        Loops = std::move(*Joined);
        return true;
      }
    }
  return false;
}

} // namespace

std::optional<Coalescing> findCoalescing(Solver &Solve, const Nest &Loops, const Range &Outer,
                                         const Range &Inner) {
  const Expr &Trip = Outer.Counter;
  const auto Ends = alternativesOf(Inner.End);
  for (const Expr &End : Ends) {
    const Expr Length = End - Inner.Begin;
    // A range that starts at i and ends at n is no tile, however its lengths add up.
    if (Ends.size() > 1 && contains(Length, Trip))
      continue;
    const auto Shift = shiftThatCloses(End - onNextTrip(Inner.Begin, Trip), Outer);
    if (!Shift)
      continue;
    Coalescing Found{*Shift, Inner.Begin + *Shift};
    // The array of starts must be the same on every trip. A number for i could hide the c of i * c.
    if (substitute(Found.Start, Trip, ownCounter('s', /*Loops=*/0)).loops() & Trip.loops())
      continue;
    if (!contains(Length, Trip))
      Found.Conditions.push_back(less(0, Length));
    else if (variesWithData(Length, Trip.loops()))
      assume(Found.Precision, neverDecreases(Found.Start, Outer.Where));
    else if (!holdsOnEveryTrip(Solve, Loops, Outer, nonNegative(Length)))
      continue;
    for (const Expr &Other : Ends)
      if (Other != End)
        Found.Conditions.push_back(less(Inner.Counter, Other));
    return Found;
  }
  return std::nullopt;
}

void joinLoops(Solver &Solve, Nest &Loops, bool Eagerly, Quantity &Precision) {
  while (joinOnePair(Solve, Loops, Eagerly, Precision)) {
  }
}

} // namespace offload::polyhedral
