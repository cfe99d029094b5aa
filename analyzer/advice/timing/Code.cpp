#include "analyzer/advice/timing/Code.h"

#include "analyzer/advice/timing/Accesses.h"

namespace offload::advice {
namespace {

/// Pricing takes time in proportion to the instructions, at each of some twenty sizes. The longest
/// real kernels have a few thousand.
constexpr size_t MostInstructions = 10000;

class Compiler {
public:
  Compiler(const Launch &Subject, const Bindings &Sizes, Formulas &Table)
      : Subject(Subject), Sizes(Sizes), Table(Table),
        Nest(loopsFrom(llvm::count_if(llvm::ArrayRef(Subject.Path).drop_back(),
                                      [](const ir::Node *Node) { return Node->as<ir::Loop>(); }))),
        Numbered(Out, Nest), Memory(Subject, Nest, Out, Numbered, Table) {}

  Code run() && {
    Out.Tuned = llvm::any_of(Subject.Path, [](const ir::Node *Node) {
      const auto *Marked = Node->as<ir::Region>();
      return Marked && Marked->Mark->Kind == ir::RegionKind::LibraryCall;
    });
    visit(*Subject.Path.back());
    Numbered.fuseMultiplyAdds();
    Numbered.findUniform();
    return std::move(Out);
  }

private:
  void visit(const ir::Block &Nodes) {
    for (const ir::Node &Node : Nodes)
      visit(Node);
  }

  void visit(const ir::Node &At) {
    if (!Out.Unpriced && Out.Instructions.size() > MostInstructions)
      Out.Unpriced = Remark{At.Where, "has more than " + std::to_string(MostInstructions) +
                                          " operations, which is more than is priced"};
    if (Out.Unpriced || llvm::is_contained(Subject.LeftOut, &At))
      return;
    if (const auto *Step = At.as<ir::Work>())
      Numbered.addWork(*Step);
    else if (const auto *Touch = At.as<ir::Access>())
      Memory.add(*Touch, At.Where);
    else if (const auto *Loop = At.as<ir::Loop>())
      addLoop(*Loop, At.Where);
    else if (const auto *Choice = At.as<ir::Branch>())
      addBranch(*Choice, At.Where);
    else if (const auto *Hidden = At.as<ir::Opaque>())
      addOpaque(*Hidden, At.Where);
    else if (At.as<ir::Sync>())
      Numbered.emit({costmodel::Operation::Barrier}, Numbered.Current, Nest, {});
    else
      for (const ir::Block *Inner : ir::children(At))
        visit(*Inner);
  }

  void addOpaque(const ir::Opaque &Hidden, const Location &Where) {
    using enum ir::Obstacle;
    const bool Rare = Hidden.Kind == ErrorExit || Hidden.Kind == Throw ||
                      (Subject.AsWritten && Hidden.Kind == InputOutput);
    const bool Slight = (Hidden.Kind == Unsupported || Hidden.Kind == LinkedData) &&
                        !Hidden.Unbounded && Hidden.Reads.empty() && Hidden.Writes.empty();
    if (!Rare && !Slight)
      Out.Unpriced = Remark{Where, Hidden.Reason};
  }

  /// A flag without a value is as unknown as data. A size that the loops need will get one.
  bool canDecide(const Expr &Condition) const {
    return !dataLoops(Condition, Nest) && llvm::all_of(leavesOf(Condition), [&](const Expr &Leaf) {
      return Leaf.hasRole(Symbol::Role::Counter) || Out.Sizes.contains(Leaf) ||
             Sizes.evaluate(Leaf);
    });
  }

  void addBranch(const ir::Branch &Choice, const Location &Where) {
    Values::Inputs Ignored;
    Numbered.need(Choice.Condition, Ignored);
    const bool OnData = !canDecide(Choice.Condition);
    // What follows the test that ends a loop runs on all its trips but the last.
    if (OnData && Choice.Else.empty() && Out.Scopes[Numbered.Current].Known.InOrder &&
        Loops.back()->StopsEarly && !Out.Scopes[Numbered.Current].IsDepth) {
      visit(Choice.Then);
      return;
    }
    const bool Diverges = !Subject.Threads.empty() &&
                          (Choice.Condition.loops() & loopBit(Subject.Threads.back()->Depth));
    for (const auto &[Side, Condition] : {std::pair(&Choice.Then, Choice.Condition),
                                          std::pair(&Choice.Else, negation(Choice.Condition))}) {
      if (Side->empty())
        continue;
      const size_t Before = Out.Instructions.size();
      const unsigned Index =
          Numbered.open({.Kind = OnData ? ScopeKind::DataBranch : ScopeKind::Branch,
                         .Where = Where,
                         .Value = OnData ? 0 : Table.add(Condition),
                         .Varies = !OnData && (Condition.loops() & Nest) != 0,
                         .Diverges = Diverges});
      visit(*Side);
      Numbered.close();
      if (Out.Instructions.size() == Before && Out.Scopes.size() == Index + 1)
        Out.Scopes.pop_back();
      else if (OnData)
        Out.noteData(Where, "a branch depends on data; each side is taken to run half the time");
    }
  }

  ScopeKind kindOf(const ir::Loop &Source) const {
    if (llvm::is_contained(Subject.Threads, &Source))
      return ScopeKind::Threads;
    if (!Subject.AsWritten || !Source.DeclaredParallel)
      return ScopeKind::Loop;
    for (unsigned At = Numbered.Current; At != 0; At = Out.Scopes[At].Parent)
      if (Out.Scopes[At].Kind == ScopeKind::Team)
        return ScopeKind::Loop;
    return !Source.Groups || hasIdleLanes(Source) ? ScopeKind::Team : ScopeKind::Loop;
  }

  /// Whether a loop that stays within one group finds lanes to share it. Of collapsed loops, the
  /// last is the one that they share.
  bool hasIdleLanes(const ir::Loop &Source) const {
    auto UsesLanes = [](const ir::Loop &Loop) { return Loop.Groups && Loop.GroupSize != Expr(1); };
    return !Subject.Threads.empty() && Subject.Threads.back()->GroupSize == Expr(1) &&
           UsesLanes(Source) && llvm::none_of(Source.Body, [&](const ir::Node &Node) {
             return Node.as<ir::Loop>() && UsesLanes(*Node.as<ir::Loop>());
           });
  }

  void addLoop(const ir::Loop &Source, const Location &Where) {
    const std::optional<TripCount> Trips = countTrips(Source, Loops, Nest, Sizes);
    if (!Trips) {
      Out.Unpriced = Remark{Where, "runs a loop whose length depends on data"};
      return;
    }
    Out.noteSizes(Trips->Total, Nest);
    Scope Made{.Kind = kindOf(Source),
               .Where = Where,
               .Value = Table.add(Trips->Total),
               .Varies = (Trips->Total.loops() & Nest) != 0,
               .Source = &Source,
               .Per = Table.add(Trips->Per),
               .IsLimit = Trips->IsLimit,
               .IsDepth = Trips->IsDepth};
    Made.Position = Table.defineCounter(Source.Counter, Table.add(Trips->Begin),
                                        Table.add(floorDiv(Trips->Total, Trips->Per)));
    if (Source.GroupSize && canDecide(*Source.GroupSize))
      Made.GroupSize = Table.add(*Source.GroupSize);
    if (Source.Groups && canDecide(*Source.Groups))
      Made.Groups = Table.add(*Source.Groups);
    Made.Known.FixedTrips = Trips->Total.constant() && !Source.StopsEarly;
    Made.Known.InOrder = Source.StopsEarly.has_value();
    Made.Known.OfTeam = Made.Kind == ScopeKind::Team;
    Made.Known.Ragged = Trips->IsMean;
    if (Trips->IsDepth)
      Out.noteData(Where, "a loop halves or doubles a value; it is taken to run " +
                              llvm::Twine(TripCount::MostDepth / 2) + " trips");
    else if (Trips->IsLimit)
      Out.noteData(Where, "a loop may end early; it is taken to run half its trips");
    if (Trips->IsMean)
      Out.noteData(Where,
                   "rows differ in length; the longest in a warp is taken to be twice the mean");

    const unsigned Index = Numbered.open(std::move(Made));
    Loops.push_back(&Source);
    Memory.enter(Source, *Trips);
    addBody(Source, Index);
    Memory.leave();
    Loops.pop_back();
    Numbered.close();
  }

  void addBody(const ir::Loop &Source, unsigned Index) {
    using enum ir::CarriedKind;
    std::vector<std::pair<const ir::CarriedScalar *, unsigned>> Heads;
    for (const ir::CarriedScalar &CarriedScalar : Source.Carried) {
      if (CarriedScalar.Kind != Reduction && CarriedScalar.Kind != Recurrence)
        continue;
      Heads.emplace_back(&CarriedScalar, Numbered.emit({.Count = 0}, Index, Nest, {}));
      Numbered.define(CarriedScalar.Head, Heads.back().second);
      if (CarriedScalar.Kind == Reduction && !Subject.Threads.empty() &&
          &Source == Subject.Threads.front())
        Out.Reductions.push_back(numberOf(CarriedScalar.Ty));
      else if (CarriedScalar.Kind == Reduction && Out.Scopes[Index].Kind == ScopeKind::Team)
        Out.Scopes[Index].Known.Sums.push_back(numberOf(CarriedScalar.Ty));
    }
    Out.Scopes[Index].Known.Vectorisable =
        !Source.StopsEarly && Memory.allowsVectors() && llvm::all_of(Heads, [](const auto &Head) {
          return Head.first->Kind == Reduction && !Head.first->Ty.isFloating();
        });
    visit(Source.Body);
    for (const auto &[Scalar, Head] : Heads) {
      Values::Inputs Next;
      Numbered.need(Scalar->Next, Next);
      if (!Next.empty())
        Numbered.carry(Index, {Head, Next.front()});
    }
  }

  const Launch &Subject;
  const Bindings &Sizes;
  Formulas &Table;
  LoopMask Nest;
  Code Out;
  Values Numbered;
  Accesses Memory;
  std::vector<const ir::Loop *> Loops; ///< Around the node that is being visited.
};

} // namespace

void Code::noteData(const Location &Where, const llvm::Twine &Cause) {
  if (!OnData)
    OnData = Remark{Where, Cause.str()};
}

void Code::noteSizes(const Expr &Trips, LoopMask Nest) {
  for (const Expr &Leaf : leavesOf(Trips))
    if (!Leaf.hasRole(Symbol::Role::Counter) || !(Leaf.loops() & Nest))
      Sizes.insert(Leaf);
}

Code compile(const Launch &Subject, const Bindings &Sizes, Formulas &Into) {
  return Compiler(Subject, Sizes, Into).run();
}

} // namespace offload::advice
