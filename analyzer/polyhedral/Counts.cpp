#include "analyzer/polyhedral/Counts.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Figures.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/polyhedral/nest/Largest.h"
#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

/// The frame of the first \p Outer nodes' last, and what leads from that node to \p Inner.
struct Route {
  const Frame &Around;
  Nest Loops;
  Quantity Precision;
  Location Where;

  Route(Workspace &Shared, ir::Path Steps, const ir::Node *Inner, size_t Outer)
      : Around(Outer > Steps.size() ? frameOf(Shared, Steps, Inner)
                                    : frameOf(Shared, Steps.take_front(Outer))) {
    Loops = nestOf(Shared, Steps.drop_front(std::max<size_t>(Outer, 1) - 1), Inner, Precision);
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
    inherit(Sum, Precision);
    return Sum;
  }
};

enum class TallyKind : uint8_t { Flops, FlopsOfType, IntegerOperations, Operation };

/// One of the figures of WorkCounts.
struct Tally {
  TallyKind Kind = TallyKind::Flops;
  ir::Op Operation = ir::Op::None;
  ir::Type Ty;
  llvm::StringRef Function;

  bool operator==(const Tally &) const = default;
};

/// Real operations in one of the source, as a compiler does it without special cases.
int64_t flopsIn(const ir::Work &Done) {
  if (Done.Function == ir::MatrixProduct && Done.Ty.isFloating() && Done.Operands.size() == 2)
    return 2 * Done.Operands.back().smallConstant().value_or(0);
  if (!ir::isArithmetic(Done.Opcode) || !Done.Ty.isFloating())
    return 0;
  if (Done.Ty.Kind != ir::TypeKind::Complex)
    return Done.Ty.Lanes;
  return Done.Opcode == ir::Op::Multiply ? 6 : Done.Opcode == ir::Op::Divide ? 11 : 2;
}

ir::Type realTypeOf(const ir::Type &Ty) {
  const int Parts = Ty.Kind == ir::TypeKind::Complex ? 2 : Ty.Lanes;
  return {ir::TypeKind::Float, static_cast<uint16_t>(Ty.Bytes / Parts)};
}

bool hidesWork(const ir::Opaque &Hidden) {
  using enum ir::Obstacle;
  return llvm::is_contained({NoBody, IndirectCall, Recursion, Limit}, Hidden.Kind) ||
         (Hidden.Kind == Unsupported && Hidden.Unbounded);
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
  using enum TallyKind;
  if (Done.Opcode == ir::Op::Math || (Done.Opcode == ir::Op::Divide && Done.Ty.isFloating()))
    add({Operation, Done.Opcode, Done.Ty, Done.Function}, 1, Into);
  if (const int64_t Amount = flopsIn(Done)) {
    add({Flops}, Amount, Into);
    add({FlopsOfType, ir::Op::None, realTypeOf(Done.Ty)}, Amount, Into);
  } else if (Done.Opcode != ir::Op::Math && Done.Opcode != ir::Op::None && !Done.Ty.isFloating()) {
    add({IntegerOperations}, Done.Ty.Lanes, Into);
  }
}

void WorkCounter::weighBranch(const ir::Node &At, const ir::Branch &Choice, Weights &Into) {
  Weights Then, Else;
  weigh(Choice.Then, Then);
  weigh(Choice.Else, Else);
  if (Then.empty() && Else.empty())
    return;
  for (Weights *Weights : {&Then, &Else, &Into})
    Weights->resize(Tallies.size());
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
  for (const ir::Node &Node : Nodes) {
    Steps.push_back(&Node);
    if (const auto *Done = Node.as<ir::Work>())
      weighWork(*Done, Into);
    else if (const auto *Choice = Node.as<ir::Branch>())
      weighBranch(Node, *Choice, Into);
    else if (const auto *Repeated = Node.as<ir::Loop>())
      addLoop(*Repeated);
    else
      for (const ir::Block *Child : ir::children(Node))
        weigh(*Child, Into);
    Steps.pop_back();
  }
}

WorkCounts WorkCounter::count(ir::Path Subject) {
  Weights Direct;
  for (const auto Kind : {TallyKind::Flops, TallyKind::IntegerOperations})
    add({Kind}, 0, Direct);
  weigh(nodesOf(Shared.Tree, Subject), Direct);
  Direct.resize(Tallies.size());
  InLoops.resize(Tallies.size());

  Quantity Precision = checkWraps(Shared, Subject);
  for (const ir::Node *Obstacle : Shared.Index.obstaclesIn(Subject))
    if (const auto &Hidden = *Obstacle->as<ir::Opaque>(); hidesWork(Hidden))
      Precision.weaken(Bound::Unknown, {Obstacle->Where, Hidden.Reason});

  WorkCounts Made;
  for (const auto &[What, Once, Repeated] : llvm::zip(Tallies, Direct, InLoops)) {
    Quantity Count = largestWithin(Shared, frameOf(Shared, Subject), Once + Repeated);
    if (What.Kind == TallyKind::Operation) {
      Made.Operations.push_back({What.Operation, What.Ty, What.Function, std::move(Count)});
      continue;
    }
    inherit(Count, Precision);
    if (What.Kind == TallyKind::FlopsOfType)
      Made.FlopsByType.emplace_back(What.Ty, std::move(Count));
    else
      (What.Kind == TallyKind::Flops ? Made.Flops : Made.IntegerOperations) = std::move(Count);
  }
  return Made;
}

} // namespace

Quantity countExecutions(Context &Ctx, ir::Path Subject, size_t Outer) {
  return sumOverExecutions(Ctx, Subject, 1, Outer);
}

Quantity sumOverExecutions(Context &Ctx, ir::Path Subject, const Expr &Value, size_t Outer) {
  Workspace &Shared = Ctx.workspace();
  if (Subject.empty())
    return Quantity::exact(Value, Ctx.sizes());
  Route Down(Shared, Subject.drop_back(), Subject.back(), Outer);
  return largestWithin(Shared, Down.Around, Down.sum(Shared, Value));
}

Quantity sumOverExecutions(Context &Ctx, llvm::ArrayRef<Summand> Parts, size_t Outer) {
  Workspace &Shared = Ctx.workspace();
  Quantity Apart = Quantity::exact(0, {}), Together;
  const Frame *Around = nullptr;
  for (const auto &[Path, Value] : Parts) {
    Route Down(Shared, ir::Path(Path).drop_back(), Path.back(), Outer);
    const Quantity Sum = Down.sum(Shared, Value);
    Around = &Down.Around;
    Together = Together + Sum;
    Apart = Apart + largestWithin(Shared, Down.Around, Sum);
  }
  if (Parts.size() < 2)
    return Apart;
  Together = largestWithin(Shared, *Around, Together);
  if (Together.Exactness != Bound::Unknown || Apart.Exactness == Bound::Unknown)
    return Together;
  Apart.weaken(Bound::Upper, Together.Reasons.back());
  return Apart;
}

Quantity countTrips(Context &Ctx, ir::Path Subject, size_t Outer) {
  Route Down(Ctx.workspace(), Subject, nullptr, Outer);
  return largestWithin(Ctx.workspace(), Down.Around, Down.sum(Ctx.workspace(), 1));
}

Quantity largestOverExecutions(Context &Ctx, ir::Path Subject, const Quantity &Value) {
  return largestWithin(Ctx.workspace(), frameOf(Ctx.workspace(), Subject), Value);
}

WorkCounts countWork(Context &Ctx, ir::Path Subject) {
  return Ctx.workspace().remember(
      keyOf(Subject), [&] { return WorkCounter(Ctx.workspace(), Subject).count(Subject); });
}

} // namespace offload::polyhedral
