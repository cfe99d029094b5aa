#include "analyzer/advice/timing/DataDependence.h"

#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {
namespace {

bool isData(const Expr &Atom, LoopMask Nest) {
  return Atom.symbol() && (Atom.loops() & Nest) && !Atom.hasRole(Symbol::Role::Counter) &&
         !Atom.hasRole(Symbol::Role::Trips);
}

/// min(limit, data) is at most its limit, and max(start, data) at least its start.
Expr dropDataOperands(const Expr &Bound, Expr::Kind Clamp, LoopMask Nest) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.is(Clamp))
      for (const Expr &Operand : Atom.operands())
        if (!dataLoops(Operand, Nest))
          return Operand;
    return Atom;
  })(Bound);
}

bool halvesOrDoubles(const ir::CarriedScalar &Value) {
  if (Value.Is != ir::CarriedScalar::Kind::Recurrence || !Value.Of.isInteger())
    return false;
  // Trying a value sees through C's rounding.
  constexpr int64_t Tried = 1024;
  const std::optional<int64_t> Next = substitute(Value.Next, Value.Head, Tried).smallConstant();
  return Next && (*Next == Tried / 2 || *Next == Tried * 2);
}

/// The rows [p[i], p[i + 1]) of all i together run from p's first element to its last.
std::optional<TripCount> countRows(const ir::Loop &Subject, const ir::Loop &Rows, LoopMask Nest,
                                   const Bindings &Sizes) {
  auto StartOf = [&](const Expr &Row) { return substitute(Subject.Begin, Rows.Counter, Row); };
  if (StartOf(Rows.Counter + 1) != Subject.End)
    return std::nullopt;
  const Expr Total = StartOf(Rows.End) - Sizes.evaluate(StartOf(Rows.Begin)).value_or(Integer(0));
  const Expr Count = Rows.End - Rows.Begin;
  if (dataLoops(Total, Nest) || dataLoops(Count, Nest))
    return std::nullopt;
  return TripCount{.Begin = (Rows.Counter - Rows.Begin) * floorDiv(Total, Count),
                   .Total = Total,
                   .Per = Count,
                   .IsMean = true};
}

} // namespace

LoopMask dataLoops(const Expr &Value, LoopMask Nest) {
  LoopMask Found = 0;
  if (Value.loops() & Nest)
    for (const Expr &Leaf : leavesOf(Value))
      if (isData(Leaf, Nest))
        Found |= Leaf.loops() & Nest;
  return Found;
}

Expr withoutData(const Expr &Value, LoopMask Nest) {
  if (!dataLoops(Value, Nest) && !Value.hasAddress())
    return Value;
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (isData(Atom, Nest) || Atom.is(Expr::Kind::Address))
      return Expr();
    return Atom.symbol() ? std::optional(Atom) : std::nullopt;
  })(Value);
}

std::optional<TripCount> countTrips(const ir::Loop &Subject,
                                    llvm::ArrayRef<const ir::Loop *> Around, LoopMask Nest,
                                    const Bindings &Sizes) {
  TripCount Count{.Begin = withoutData(Subject.Begin, Nest), .Total = Subject.End - Subject.Begin};
  if (!Around.empty() && Subject.End.hasRole(Symbol::Role::Trips) && !Sizes.evaluate(Subject.End) &&
      llvm::any_of(Subject.Carried, halvesOrDoubles))
    return TripCount{.Total = TripCount::MostDepth, .IsLimit = true, .IsDepth = true};
  // Where an earlier search stopped is data as well.
  if (!Subject.End.hasRole(Symbol::Role::Trips) &&
      llvm::any_of(leavesOf(Count.Total), [&](const Expr &Leaf) {
        return Leaf.hasRole(Symbol::Role::Trips) && (Leaf.loops() & Nest) && !Sizes.evaluate(Leaf);
      }))
    return std::nullopt;
  if (!dataLoops(Count.Total, Nest)) {
    Count.IsLimit = Subject.StopsEarly && !Subject.End.hasRole(Symbol::Role::Trips);
    return Count;
  }
  for (const ir::Loop *Rows : llvm::reverse(Around))
    if (std::optional<TripCount> Mean = countRows(Subject, *Rows, Nest, Sizes))
      return Mean;
  Count.Total = dropDataOperands(Subject.End, Expr::Kind::Min, Nest) -
                dropDataOperands(Subject.Begin, Expr::Kind::Max, Nest);
  Count.IsLimit = true;
  return dataLoops(Count.Total, Nest) ? std::nullopt : std::optional(Count);
}

} // namespace offload::advice
