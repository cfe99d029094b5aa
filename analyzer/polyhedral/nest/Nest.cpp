#include "analyzer/polyhedral/nest/Nest.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

/// The condition under which \p Inner, a node directly inside \p Choice, runs.
Expr conditionFor(const ir::Branch &Choice, const ir::Node &Inner) {
  const bool IsThen = !Choice.Then.empty() && std::less_equal()(&Choice.Then.front(), &Inner) &&
                      std::less_equal()(&Inner, &Choice.Then.back());
  return IsThen ? isTrue(Choice.Condition) : negation(Choice.Condition);
}

} // namespace

Range Range::of(const ir::Node &Loop) {
  const auto &Repeated = *Loop.as<ir::Loop>();
  return {Repeated.Counter, Repeated.Begin, Repeated.End, &Loop, Loop.Where};
}

void Nest::forEachExpr(llvm::function_ref<void(Expr &)> Visit) {
  for (Range &Range : Ranges) {
    Visit(Range.Begin);
    Visit(Range.End);
  }
  llvm::for_each(Conditions, Visit);
  llvm::for_each(Values, Visit);
}

bool Nest::anyExpr(llvm::function_ref<bool(const Expr &)> Wanted) const {
  auto InBounds = [&](const Range &Range) { return Wanted(Range.Begin) || Wanted(Range.End); };
  return llvm::any_of(Ranges, InBounds) || llvm::any_of(Conditions, Wanted) ||
         llvm::any_of(Values, Wanted);
}

void Nest::substitute(const Expr &Counter, const Expr &Replacement) {
  forEachExpr([&](Expr &Value) {
    if (Value.loops() & Counter.loops())
      Value = offload::substitute(Value, Counter, Replacement);
  });
}

uint64_t Nest::hash() const {
  uint64_t Hash = mixHash(Free, Values.size());
  for (const Range &Range : Ranges)
    Hash =
        mixHash(mixHash(mixHash(Hash, Range.Counter.hash()), Range.Begin.hash()), Range.End.hash());
  for (const Expr &Value : llvm::concat<const Expr>(Conditions, Values))
    Hash = mixHash(Hash, Value.hash());
  return Hash;
}

Nest nestOf(Workspace &Shared, ir::Path Steps, const ir::Node *Inner, Quantity &Precision) {
  Nest Made;
  for (const auto &[Index, Step] : llvm::enumerate(Steps)) {
    if (const auto *Repeated = Step->as<ir::Loop>()) {
      Made.Ranges.push_back(Range::of(*Step));
      if (Repeated->StopsEarly)
        Precision.weaken(Bound::Upper, *Repeated->StopsEarly);
    } else if (const auto *Choice = Step->as<ir::Branch>()) {
      const Expr Taken =
          conditionFor(*Choice, Index + 1 < Steps.size() ? *Steps[Index + 1] : *Inner);
      const Expr Known = withoutData(Taken, Shared.Sizes);
      llvm::append_range(Made.Conditions, conjuncts(Known));
      if (Known != Taken)
        Precision.weaken(Bound::Upper, branchDependsOnData(Step->Where));
    }
  }
  return Made;
}

const Frame &frameOf(Workspace &Shared, ir::Path Steps, const ir::Node *Inner) {
  while (!Steps.empty() && !Steps.back()->as<ir::Loop>() && !Steps.back()->as<ir::Branch>()) {
    Inner = Steps.back();
    Steps = Steps.drop_back();
  }
  const bool InBranch = !Steps.empty() && Steps.back()->as<ir::Branch>();
  return Shared.remember(mixHash(keyOf(Steps), InBranch ? keyOf(Inner) : 0), [&] {
    Frame Made;
    // Branches outside every loop cannot choose between executions.
    const auto Looping =
        Steps.drop_until([](const ir::Node *Node) { return Node->as<ir::Loop>(); });
    Made.Around = nestOf(Shared, Looping, Inner, Made.Precision);
    llvm::erase_if(Made.Around.Conditions,
                   [](const Expr &Condition) { return !Condition.loops(); });
    if (!Made.Around.Ranges.empty())
      Made.Inner = loopsFrom(Made.Around.Ranges.back().Source->as<ir::Loop>()->Depth + 1);
    Made.Hash = Made.Around.hash();
    return Made;
  });
}

const Frame &frameOf(Workspace &Shared, ir::Path Subject) {
  return frameOf(Shared, pathAround(Subject), Subject.empty() ? nullptr : Subject.back());
}

BasicSet knownWithin(Variables &Names, const Nest &Around) {
  BasicSet Known;
  auto Add = [&](const Expr &Value) { Known.add(Names.unfold(Names.toAffine(Value))); };
  for (const Range &Range : Around.Ranges) {
    Add(Range.Counter - Range.Begin);
    Add(Range.End - 1 - Range.Counter);
    // The trips of a loop that steps by a size appear as step * trip, which is one parameter here.
    if (const Expr Steps = Range.End - 1;
        Steps.is(ExprKind::FloorDiv) && !Steps.operand(1).constant()) {
      Add((Range.Counter - Range.Begin) * Steps.operand(1));
      Add(Steps.operand(0) - Range.Counter * Steps.operand(1));
    }
  }
  for (const Expr &Condition : Around.Conditions) {
    if (Condition.is(ExprKind::NonNegative) || Condition.is(ExprKind::IsZero))
      Add(Condition.operand(0));
    if (Condition.is(ExprKind::IsZero))
      Add(-Condition.operand(0));
  }
  return Known;
}

void collectExtents(const Nest &Loops, llvm::SmallVectorImpl<Expr> &Into) {
  for (const Range &Range : Loops.Ranges)
    Into.append({Range.Begin, Range.End});
  Into.append(Loops.Values);
}

Nest connectedPart(Nest Whole) {
  auto LoopsOf = [](const Range &Range) {
    return Range.Counter.loops() | Range.Begin.loops() | Range.End.loops();
  };
  LoopMask Reached = 0;
  for (const Expr &Value : Whole.Values)
    Reached |= Value.loops();
  for (LoopMask Before = 0; Before != Reached;) {
    Before = Reached;
    for (const Range &Range : Whole.Ranges)
      Reached |= LoopsOf(Range) & Reached ? LoopsOf(Range) : 0;
    for (const Expr &Condition : Whole.Conditions)
      Reached |= Condition.loops() & Reached ? Condition.loops() : 0;
  }
  llvm::erase_if(Whole.Ranges, [&](const Range &Range) { return !(LoopsOf(Range) & Reached); });
  llvm::erase_if(Whole.Conditions, [&](const Expr &Condition) {
    return Condition.loops() && !(Condition.loops() & Reached);
  });
  return Whole;
}

Expr bindSizes(const Expr &Value, const Bindings &Sizes, Quantity &Precision) {
  forEachAtom(Value, [&](const Expr &Atom) {
    const Binding *Bound = Sizes.find(Atom);
    if (Bound)
      require(Precision, isZero(Atom - Bound->Value));
    return !Bound;
  });
  return Sizes.apply(Value);
}

} // namespace offload::polyhedral
