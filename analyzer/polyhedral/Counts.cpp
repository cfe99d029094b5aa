#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Doubts.h"
#include "analyzer/polyhedral/nest/Figures.h"
#include "analyzer/polyhedral/nest/Largest.h"
#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

/// The frame of the first \p Outer nodes' last, and what leads from that node to \p Inner.
struct Route {
  const Frame &Around;
  Nest Loops;
  Quantity Trust;
  Location Where;

  Route(Workspace &Shared, ir::Path Steps, const ir::Node *Inner, size_t Outer)
      : Around(Outer > Steps.size() ? frameOf(Shared, Steps, Inner)
                                    : frameOf(Shared, Steps.take_front(Outer))) {
    Loops = nestOf(Shared, Steps.drop_front(std::max<size_t>(Outer, 1) - 1), Inner, Trust);
    if (!Loops.Ranges.empty())
      Where = Loops.Ranges.back().Where;
  }

  /// It may mention the counters of the frame.
  Quantity sum(Workspace &Shared, const Expr &Value) {
    if (Value == 0)
      return {};
    const auto Scale = Value.constant();
    Loops.Values = {Scale ? 1 : Value};
    Quantity Sum = sumOverNest(Shared, Around, Loops, Where);
    Sum.Formula *= Scale.value_or(Integer(1));
    inherit(Sum, Trust);
    return Sum;
  }
};

/// One of the figures of WorkCounts.
struct Tally {
  enum class Kind : uint8_t { Flops, FlopsOfType, IntegerOperations, Operation };

  Kind Is = Kind::Flops;
  ir::Op Operation = ir::Op::None;
  ir::Type Of;
  llvm::StringRef Function;

  bool operator==(const Tally &) const = default;
};

/// Real operations in one of the source, as a compiler does it without special cases.
int64_t flopsIn(const ir::Work &Done) {
  if (!ir::isArithmetic(Done.Is) || !Done.Of.isFloating())
    return 0;
  if (Done.Of.Is != ir::Type::Kind::Complex)
    return Done.Of.Lanes;
  return Done.Is == ir::Op::Multiply ? 6 : Done.Is == ir::Op::Divide ? 11 : 2;
}

ir::Type realTypeOf(const ir::Type &Of) {
  const int Parts = Of.Is == ir::Type::Kind::Complex ? 2 : Of.Lanes;
  return {ir::Type::Kind::Float, static_cast<uint16_t>(Of.Bytes / Parts)};
}

bool hidesWork(const ir::Opaque &Hidden) {
  using enum ir::Obstacle;
  return llvm::is_contained({NoBody, IndirectCall, Recursion, Limit}, Hidden.Is) ||
         (Hidden.Is == Unsupported && Hidden.Unbounded);
}

class WorkCounter {
public:
  WorkCounter(Workspace &Shared, ir::Path Subject)
      : Shared(Shared), Steps(pathAround(Subject)), Outer(Subject.size()) {}
  WorkCounts count(ir::Path Subject);

private:
  /// By index into Tallies: the work of one pass through some code, without its loops.
  using Weights = llvm::SmallVector<Quantity, 4>;

  void weigh(llvm::ArrayRef<ir::Node> Nodes, Weights &Into);
  void weighWork(const ir::Work &Done, Weights &Into);
  void weighBranch(const ir::Node &At, const ir::Branch &Choice, Weights &Into);
  void addLoop(const ir::Loop &Repeated);
  void add(const Tally &What, int64_t Amount, Weights &Into);

  Workspace &Shared;
  llvm::SmallVector<const ir::Node *, 16> Steps;
  size_t Outer;
  std::vector<Tally> Tallies;
  Weights InLoops;
};

void WorkCounter::add(const Tally &What, int64_t Amount, Weights &Into) {
  const size_t Index = llvm::find(Tallies, What) - Tallies.begin();
  if (Index == Tallies.size())
    Tallies.push_back(What);
  Into.resize(Tallies.size());
  Into[Index].Formula += Amount;
}

void WorkCounter::weighWork(const ir::Work &Done, Weights &Into) {
  using enum Tally::Kind;
  if (Done.Is == ir::Op::Math || (Done.Is == ir::Op::Divide && Done.Of.isFloating()))
    add({Operation, Done.Is, Done.Of, Done.Function}, 1, Into);
  if (const int64_t Amount = flopsIn(Done)) {
    add({Flops}, Amount, Into);
    add({FlopsOfType, ir::Op::None, realTypeOf(Done.Of)}, Amount, Into);
  } else if (Done.Is != ir::Op::Math && !Done.Of.isFloating()) {
    add({IntegerOperations}, Done.Of.Lanes, Into);
  }
}

void WorkCounter::weighBranch(const ir::Node &At, const ir::Branch &Choice, Weights &Into) {
  Weights Then, Else;
  weigh(Choice.Then, Then);
  weigh(Choice.Else, Else);
  if (Then.empty() && Else.empty())
    return;
  for (Weights *Each : {&Then, &Else, &Into})
    Each->resize(Tallies.size());
  const Expr Taken = isTrue(Choice.Condition);
  const Expr MayBeThen = withoutData(Taken, Shared.Sizes);
  const Expr MayBeElse = withoutData(negation(Taken), Shared.Sizes);
  for (auto [Left, Right, Total] : llvm::zip(Then, Else, Into)) {
    inherit(Total, Left);
    inherit(Total, Right);
    if (MayBeThen == Taken || Left.Formula == Right.Formula) {
      Total.Formula += select(Taken, Left.Formula, Right.Formula);
      continue;
    }
    const Expr Larger = Left.Formula == 0    ? Right.Formula
                        : Right.Formula == 0 ? Left.Formula
                                             : max(Left.Formula, Right.Formula);
    Total.Formula += select(MayBeThen, select(MayBeElse, Larger, Left.Formula), Right.Formula);
    Total.weaken(Bound::Upper, branchDependsOnData(At.Where));
  }
}

void WorkCounter::addLoop(const ir::Loop &Repeated) {
  Weights Trip;
  weigh(Repeated.Body, Trip);
  if (Trip.empty())
    return;
  Route Down(Shared, Steps, nullptr, Outer);
  InLoops.resize(Tallies.size());
  for (auto [Weight, Total] : llvm::zip(Trip, InLoops)) {
    const Quantity Sum = Down.sum(Shared, Weight.Formula);
    Total.Formula += Sum.Formula;
    inherit(Total, Sum);
    inherit(Total, Weight);
  }
}

void WorkCounter::weigh(llvm::ArrayRef<ir::Node> Nodes, Weights &Into) {
  for (const ir::Node &Each : Nodes) {
    Steps.push_back(&Each);
    if (const auto *Done = Each.as<ir::Work>())
      weighWork(*Done, Into);
    else if (const auto *Choice = Each.as<ir::Branch>())
      weighBranch(Each, *Choice, Into);
    else if (const auto *Repeated = Each.as<ir::Loop>())
      addLoop(*Repeated);
    else
      for (const ir::Block *Child : ir::children(Each))
        weigh(*Child, Into);
    Steps.pop_back();
  }
}

WorkCounts WorkCounter::count(ir::Path Subject) {
  Weights Direct;
  for (const auto Is : {Tally::Kind::Flops, Tally::Kind::IntegerOperations})
    add({Is}, 0, Direct);
  weigh(nodesOf(Shared.Tree, Subject), Direct);
  Direct.resize(Tallies.size());
  InLoops.resize(Tallies.size());

  Quantity Trust = checkWraps(Shared, Subject);
  for (const ir::Node *Obstacle : Shared.Index.obstaclesIn(Subject))
    if (const auto &Hidden = *Obstacle->as<ir::Opaque>(); hidesWork(Hidden))
      Trust.weaken(Bound::Unknown, {Obstacle->Where, Hidden.Reason});

  WorkCounts Made;
  for (const auto &[What, Once, Repeated] : llvm::zip(Tallies, Direct, InLoops)) {
    Quantity Count = largestWithin(Shared, frameOf(Shared, Subject), Once + Repeated);
    if (What.Is == Tally::Kind::Operation) {
      Made.Operations.push_back({What.Operation, What.Of, What.Function, std::move(Count)});
      continue;
    }
    inherit(Count, Trust);
    if (What.Is == Tally::Kind::FlopsOfType)
      Made.FlopsByType.emplace_back(What.Of, std::move(Count));
    else
      (What.Is == Tally::Kind::Flops ? Made.Flops : Made.IntegerOperations) = std::move(Count);
  }
  return Made;
}

} // namespace

Quantity countExecutions(Context &In, ir::Path Subject, size_t Outer) {
  return sumOverExecutions(In, Subject, 1, Outer);
}

Quantity sumOverExecutions(Context &In, ir::Path Subject, const Expr &Value, size_t Outer) {
  Workspace &Shared = In.workspace();
  if (Subject.empty())
    return Quantity::exact(Value, In.sizes());
  Route Down(Shared, Subject.drop_back(), Subject.back(), Outer);
  return largestWithin(Shared, Down.Around, Down.sum(Shared, Value));
}

Quantity countTrips(Context &In, ir::Path Subject, size_t Outer) {
  Route Down(In.workspace(), Subject, nullptr, Outer);
  return largestWithin(In.workspace(), Down.Around, Down.sum(In.workspace(), 1));
}

Quantity largestOverExecutions(Context &In, ir::Path Subject, const Quantity &Value) {
  return largestWithin(In.workspace(), frameOf(In.workspace(), Subject), Value);
}

WorkCounts countWork(Context &In, ir::Path Subject) {
  return In.workspace().remember(
      keyOf(Subject), [&] { return WorkCounter(In.workspace(), Subject).count(Subject); });
}

} // namespace offload::polyhedral
