#include "analyzer/advice/timing/DataDependence.h"

#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {
namespace {

bool isData(const Expr &Atom, LoopMask Nest) {
  return Atom.symbol() && (Atom.loops() & Nest) && !Atom.hasRole(Symbol::Role::Counter) &&
         !Atom.hasRole(Symbol::Role::Trips);
}

/// Whether \p Step rises or falls steadily with its operands.
bool isSteady(const Expr &Step, LoopMask Nest) {
  using enum ir::Op;
  switch (static_cast<ir::Op>(Step.symbol()->Code)) {
  case Convert:
  case Add:
  case Subtract:
  case Negate:
  case Min:
  case Max:
    return true;
  case Multiply:
  case Divide: // By a floating value; integers that wrap are how hashes are made.
    return llvm::any_of(Step.operands(), [&](const Expr &Operand) {
      return !(Operand.loops() & Nest) && !Operand.constant();
    });
  case Math:
    return llvm::is_contained(
        {"floor", "ceil", "trunc", "round", "rint", "lround", "lrint", "fmin", "fmax"},
        Step.symbol()->Name);
  default:
    return false;
  }
}

/// min(limit, data) is at most its limit, and max(start, data) at least its start.
Expr dropDataOperands(const Expr &Bound, ExprKind Clamp, LoopMask Nest) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.is(Clamp))
      for (const Expr &Operand : Atom.operands())
        if (!dataLoops(Operand, Nest))
          return Operand;
    return Atom;
  })(Bound);
}

bool halvesOrDoubles(const ir::CarriedScalar &Value) {
  if (Value.Kind != ir::CarriedKind::Recurrence || !Value.Ty.isInteger())
    return false;
  // Trying a value sees through C's rounding.
  constexpr int64_t Tried = 1024;
  const std::optional<int64_t> Next = substitute(Value.Next, Value.Head, Tried).smallConstant();
  if (Next)
    return *Next == Tried / 2 || *Next == Tried * 2;
  bool Bisects = false; // One end of a range moves to its middle.
  forEachAtom(Value.Next, [&](const Expr &Atom) {
    Bisects |= Value.Next.is(ExprKind::Select) && Atom.is(ExprKind::FloorDiv) &&
               Atom.operand(1) == 2 && contains(Atom.operand(0), Value.Head);
    return !Bisects && !Atom.symbol();
  });
  return Bisects;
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

/// Runs that start at \p Start, one after another, and fill \p Elements between them.
std::optional<TripCount> shareOut(const Expr &Elements, const Expr &Start, const ir::Loop &Subject,
                                  llvm::ArrayRef<const ir::Loop *> Around, LoopMask Nest) {
  Expr Runs = 1, Number = 0;
  for (const ir::Loop *Loop : Around)
    if (Start.loops() & loopBit(Loop->Depth)) {
      Runs *= Loop->End - Loop->Begin;
      Number = Number * (Loop->End - Loop->Begin) + Loop->Counter - Loop->Begin;
    }
  if (Runs.loops() & Nest)
    return std::nullopt;
  return TripCount{.Begin = dataLoops(Subject.Begin, Nest) ? Number * floorDiv(Elements, Runs)
                                                           : Subject.Begin,
                   .Total = Elements,
                   .Per = Runs,
                   .IsMean = true};
}

/// A loop that steps through an array of known extent ends within it. If data also decides where
/// each run starts, the runs are taken to share the array.
std::optional<TripCount> countByExtent(const ir::Loop &Subject,
                                       llvm::ArrayRef<const ir::Loop *> Around, LoopMask Nest,
                                       const Bindings &Sizes) {
  std::optional<TripCount> Found;
  ir::walk(Subject.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    const ir::Object *Array = Touch ? Touch->At.Target : nullptr;
    if (Found || !Array || !Array->Bytes || Array->Table || !Sizes.evaluate(*Array->Bytes))
      return !Found;
    const std::optional<Linear> Step = linearIn(Touch->At.Offset, Subject.Counter);
    if (!Step || Step->Slope.smallConstant().value_or(0) <= 0)
      return true;
    const Expr Start = substitute(Touch->At.Offset, Subject.Counter, Subject.Begin);
    const Expr Elements = floorDiv(*Array->Bytes, Step->Slope);
    if (!(Start.loops() & Nest))
      Found = {.Begin = Subject.Begin, .Total = Elements, .IsLimit = true};
    else if (dataLoops(Start, Nest))
      Found = shareOut(Elements, Start, Subject, Around, Nest);
    return true;
  });
  return Found;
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
    if (isData(Atom, Nest) || Atom.is(ExprKind::Address))
      return Expr();
    return Atom.symbol() ? std::optional(Atom) : std::nullopt;
  })(Value);
}

Expr roughly(const Expr &Value, LoopMask Nest) {
  if (!dataLoops(Value, Nest))
    return Value;
  Rewriter Rough(
      [&](const Expr &Atom) -> std::optional<Expr> {
        if (Atom.is(ExprKind::Apply) && isSteady(Atom, Nest)) {
          Expr Sum = 0;
          for (const Expr &Operand : Atom.operands())
            Sum += Operand.loops() & Nest ? Rough(Operand) : 0;
          return dataLoops(Sum, Nest) ? Atom : Sum;
        }
        if (Atom.isCondition() && dataLoops(Atom, Nest))
          return Expr();
        return Atom.symbol() ? std::optional(Atom) : std::nullopt;
      },
      Nest);
  return Rough(Value);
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
      return Sizes.evaluate(Mean->Total)
                 ? *Mean
                 : countByExtent(Subject, Around, Nest, Sizes).value_or(*Mean);
  Count.Total = dropDataOperands(Subject.End, ExprKind::Min, Nest) -
                dropDataOperands(Subject.Begin, ExprKind::Max, Nest);
  Count.IsLimit = true;
  return dataLoops(Count.Total, Nest) ? countByExtent(Subject, Around, Nest, Sizes) : Count;
}

} // namespace offload::advice
