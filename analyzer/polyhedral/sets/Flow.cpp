#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/polyhedral/nest/Imprecision.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopedHashTable.h"

namespace offload::polyhedral {
namespace {

struct Flow {
  ByteSet Read, Written, Exposed;
  ByteSet Hiding; ///< The writes that may be the first access to their bytes.
};
constexpr ByteSet Flow::*Parts[] = {&Flow::Read, &Flow::Written, &Flow::Exposed, &Flow::Hiding};

/// By halves, which keeps the sets of a long block shallow.
Flow inSequence(llvm::ArrayRef<Flow> Steps) {
  if (Steps.size() <= 1)
    return Steps.empty() ? Flow() : Steps.front();
  const Flow First = inSequence(Steps.take_front(Steps.size() / 2));
  const Flow Second = inSequence(Steps.drop_front(Steps.size() / 2));
  return {First.Read | Second.Read, First.Written | Second.Written,
          First.Exposed | (Second.Exposed - First.Hiding), First.Hiding | Second.Hiding};
}

/// For each object, the steps of a block that touch it.
using Steps = llvm::MapVector<const ir::Object *, llvm::SmallVector<Flow, 1>>;

class Tracer {
public:
  Tracer(Workspace &Shared, const Frame &Around, const FlowRules &Rules)
      : Shared(Shared), Around(Around), Rules(Rules) {}

  Steps traceScope(llvm::ArrayRef<ir::Node> Nodes);

private:
  void trace(llvm::ArrayRef<ir::Node> Nodes, Steps &Into);
  void traceAccess(const ir::Node &At, const ir::Access &Touch, Steps &Into);
  void traceOpaque(const ir::Node &At, const ir::Opaque &Hidden, Steps &Into);
  void traceByPhases(const ir::Node &At, const ir::Loop &Repeated, Steps &Into);
  void traceLoop(const ir::Node &At, const ir::Loop &Repeated, Steps &Into);
  void traceBranch(const ir::Node &At, const ir::Branch &Choice, Steps &Into);
  Steps traceUnder(const Expr &Condition, const ir::Block &Nodes);
  bool isWanted(const ir::Object *Target) const { return !Rules.Only || Target == Rules.Only; }

  Workspace &Shared;
  const Frame &Around;
  const FlowRules &Rules;
  Nest Loops;
  /// The innermost loop of a kernel, and the part of its body between two barriers.
  std::pair<const ir::Loop *, llvm::ArrayRef<ir::Node>> Phase;
  static constexpr unsigned WasRead = 1, WasWritten = 2;
  /// The places that are certain to have been touched when the current node runs, and how.
  llvm::ScopedHashTable<uint64_t, unsigned> Touched;
};

Steps Tracer::traceScope(llvm::ArrayRef<ir::Node> Nodes) {
  const llvm::ScopedHashTableScope<uint64_t, unsigned> Scope(Touched);
  Steps Found;
  trace(Nodes, Found);
  return Found;
}

void Tracer::trace(llvm::ArrayRef<ir::Node> Nodes, Steps &Into) {
  for (const ir::Node &Node : Nodes) {
    if (const auto *Touch = Node.as<ir::Access>())
      traceAccess(Node, *Touch, Into);
    else if (const auto *Repeated = Node.as<ir::Loop>())
      traceByPhases(Node, *Repeated, Into);
    else if (const auto *Choice = Node.as<ir::Branch>())
      traceBranch(Node, *Choice, Into);
    else if (const auto *Hidden = Node.as<ir::Opaque>())
      traceOpaque(Node, *Hidden, Into);
    else
      for (const ir::Block *Child : ir::children(Node))
        trace(*Child, Into);
  }
}

void Tracer::traceAccess(const ir::Node &At, const ir::Access &Touch, Steps &Into) {
  if (!isWanted(Touch.At.Target) || (Touch.Scalar && !Rules.WithScalars) ||
      Touch.Bytes.constant().value_or(Integer(1)) <= 0)
    return;
  uint64_t Place =
      mixHash(mixHash(Touch.At.Target->Id, Touch.At.Offset.hash()), Touch.Bytes.hash());
  for (const Expr &Row : Touch.At.Row)
    Place = mixHash(Place, Row.hash());
  const unsigned Before = Touched.lookup(Place), Now = Touch.Write ? WasWritten : WasRead;
  if (Before & Now)
    return;
  Touched.insert(Place, Before | Now);

  const ByteSet Bytes =
      leaf(std::make_shared<const Site>(Site::of(Touch.At, Touch.Bytes, Loops, &Around, At.Where)),
           Loops.Ranges.size());
  const ByteSet IfFirst = Before ? ByteSet() : Bytes;
  Into[Touch.At.Target].push_back(Touch.Write ? Flow{.Written = Bytes, .Hiding = IfFirst}
                                              : Flow{.Read = Bytes, .Exposed = IfFirst});
}

void Tracer::traceOpaque(const ir::Node &At, const ir::Opaque &Hidden, Steps &Into) {
  auto AnyOf = [&](const ir::Object *Target) {
    Site Anywhere{.Target = Target, .Where = At.Where, .Points = Loops, .Around = &Around};
    return leaf(std::make_shared<const Site>(std::move(Anywhere)), Loops.Ranges.size())
        .perhaps({At.Where, Hidden.Reason});
  };
  for (const ir::Object *Target : Hidden.Reads)
    if (isWanted(Target))
      Into[Target].push_back({.Read = AnyOf(Target), .Exposed = AnyOf(Target)});
  for (const ir::Object *Target : Hidden.Writes)
    if (isWanted(Target))
      Into[Target].push_back({.Written = AnyOf(Target), .Hiding = AnyOf(Target)});
}

/// All work-items finish what precedes a barrier before any goes on, so a kernel is traced as one
/// nest for each part of its body.
void Tracer::traceByPhases(const ir::Node &At, const ir::Loop &Repeated, Steps &Into) {
  if (!Repeated.Threads || Phase.first)
    return traceLoop(At, Repeated, Into);
  const ir::Loop *Innermost = &Repeated;
  for (const ir::Loop *Next = Innermost; Next;) {
    Innermost = std::exchange(Next, nullptr);
    for (const ir::Node &Child : Innermost->Body)
      if (const auto *Inner = Child.as<ir::Loop>(); Inner && Inner->Threads == Repeated.Threads)
        Next = Inner;
  }
  llvm::ArrayRef<ir::Node> Rest = Innermost->Body;
  do {
    Phase = {Innermost,
             Rest.take_until([](const ir::Node &Child) { return Child.as<ir::Sync>(); })};
    Rest = Rest.drop_front(std::min(Phase.second.size() + 1, Rest.size()));
    traceLoop(At, Repeated, Into);
  } while (!Rest.empty());
  Phase = {};
}

void Tracer::traceLoop(const ir::Node &At, const ir::Loop &Repeated, Steps &Into) {
  const Range Loop = Range::of(At);
  const unsigned Depth = Loops.Ranges.size();
  Loops.Ranges.push_back(Loop);
  const Steps Body =
      traceScope(Phase.first == &Repeated ? Phase.second : llvm::ArrayRef(Repeated.Body));
  Loops.Ranges.pop_back();

  const bool DataBounds =
      hasDataBounds(Loop, Rules.WithOuterData ? Around.Inner : EveryLoop, Shared.Sizes);
  for (const auto &[Target, SmallVector] : Body) {
    Flow Trip = inSequence(SmallVector);
    if (Trip.Exposed.root())
      Trip.Exposed = Trip.Exposed -
                     overEarlierTrips(Trip.Hiding, Loop, Depth, Repeated.Descending, DataBounds);
    Flow All;
    for (const auto Part : Parts) {
      // Parts are often one set, which then need be taken over the trips only once.
      const auto *Same =
          llvm::find_if(Parts, [&](auto Other) { return (Trip.*Other).isSameAs(Trip.*Part); });
      All.*Part = *Same != Part ? All.**Same : overTrips(Trip.*Part, Loop, Depth, DataBounds);
      if (Repeated.StopsEarly)
        All.*Part = (All.*Part).perhaps(*Repeated.StopsEarly);
    }
    Into[Target].push_back(std::move(All));
  }
}

Steps Tracer::traceUnder(const Expr &Condition, const ir::Block &Nodes) {
  const size_t Before = Loops.Conditions.size();
  llvm::append_range(Loops.Conditions, conjuncts(Condition));
  Steps Found = traceScope(Nodes);
  Loops.Conditions.truncate(Before);
  return Found;
}

void Tracer::traceBranch(const ir::Node &At, const ir::Branch &Choice, Steps &Into) {
  const Expr Taken = isTrue(Choice.Condition);
  const Expr MayBeThen = withoutData(Taken, Shared.Sizes);
  const Expr MayBeElse = withoutData(negation(Taken), Shared.Sizes);
  Steps Then = traceUnder(MayBeThen, Choice.Then), Else = traceUnder(MayBeElse, Choice.Else);
  for (const auto &[Target, SmallVector] : Else)
    Then.try_emplace(Target);
  for (const auto &[Target, SmallVector] : Then) {
    const Flow Left = inSequence(SmallVector), Right = inSequence(Else.lookup(Target));
    Flow Both;
    for (const auto Part : Parts)
      Both.*Part = MayBeThen == Taken ? Left.*Part | Right.*Part
                                      : eitherSet(Left.*Part, Right.*Part, MayBeThen, MayBeElse,
                                                  branchDependsOnData(At.Where));
    Into[Target].push_back(std::move(Both));
  }
}

} // namespace

std::vector<ObjectAccesses> traceFlow(Workspace &Shared, const Frame &Around,
                                      llvm::ArrayRef<ir::Node> Nodes, const FlowRules &Rules) {
  std::vector<ObjectAccesses> Found;
  for (const auto &[Target, SmallVector] : Tracer(Shared, Around, Rules).traceScope(Nodes)) {
    const Flow All = inSequence(SmallVector);
    Found.push_back({Target, All.Read, All.Written, All.Exposed});
  }
  return Found;
}

} // namespace offload::polyhedral
