#include "analyzer/advice/timing/Code.h"

#include "analyzer/advice/timing/Accesses.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {
namespace {

/// Pricing takes time in proportion to the instructions. The longest real kernels have a few
/// thousand, and a solver's sweep with all its callees some tens of thousands.
constexpr size_t MostInstructions = 100000;

class Compiler {
public:
  Compiler(const Launch &Subject, llvm::ArrayRef<const ir::Loop *> Around, const Bindings &Sizes,
           const FactTable &Facts, Formulas &Table)
      : Subject(Subject), Sizes(Sizes), Facts(Facts), Table(Table), Nest(loopsFrom(Around.size())),
        Numbered(Out, Nest, Subject.AsWritten), Memory(Subject, Nest, Out, Numbered, Facts, Table),
        Loops(Around), LeftOut(Subject.LeftOut.begin(), Subject.LeftOut.end()) {}

  Code run() && {
    Out.Tuned = llvm::any_of(Subject.Path, [](const ir::Node *Node) {
      const auto *Marked = Node->as<ir::Region>();
      return Marked && Marked->Mark->Kind == ir::RegionKind::LibraryCall;
    });
    Out.GroupSize = Subject.GroupSize;
    Out.RowStride = Facts[FactKind::RowStride].Number.Value;
    Out.StencilTrips = Facts[FactKind::StencilTrips].Number.Value;
    for (const ir::Node *Node : Subject.Path) {
      noteSimd(*Node);
      if (const auto *Marked = Node->as<ir::Region>();
          Marked && Marked->GroupBytes != 0 && Sizes.evaluate(Marked->GroupBytes))
        Out.DynamicGroupBytes = Table.add(Marked->GroupBytes);
    }
    visit(*Subject.Path.back());
    Out.IsLibrarySum = !Out.Reductions.empty() &&
                       (Subject.AsWritten || llvm::any_of(Subject.Path, [](const ir::Node *Node) {
                          return Node->as<ir::Region>() && Node->as<ir::Region>()->OnDevice == 1;
                        }));
    Out.RegisterArrayBytes = Memory.mostBytesInRegisters();
    Numbered.findReuse(Facts[FactKind::UnrolledTrips].Number.Value,
                       Facts[FactKind::ReusedValues].Number.Value);
    Numbered.fuseMultiplyAdds();
    Numbered.fuseRotations();
    Numbered.fuseIntegers();
    Numbered.findFolded(Facts[FactKind::ReusedValues].Number.Value);
    Numbered.findUniform();
    sliceFormulas();
    return std::move(Out);
  }

private:
  void sliceFormulas() {
    std::vector<Formulas::Handle> Wanted;
    auto Want = [&](const auto &...Handles) {
      for (const std::optional<Formulas::Handle> Next : {Handles...})
        if (Next)
          Wanted.push_back(*Next);
    };
    for (const Scope &Own : llvm::drop_begin(Out.Scopes)) {
      if (Own.Kind != ScopeKind::DataBranch)
        llvm::append_values(Wanted, Own.Value, Own.Per);
      Want(Own.GroupSize, Own.Groups);
      llvm::append_range(Wanted, Own.Periods);
    }
    Out.OfScopes = Table.sliceFor(Wanted);
    Out.MovingInScopes = Table.movingIn(Out.OfScopes);

    auto WantAddress = [&](const CodeInstruction &Access) {
      Wanted.push_back(Access.Offset);
      llvm::append_range(Wanted, Access.Picks);
    };
    for (const auto &[Index, Step] : llvm::enumerate(Out.Instructions)) {
      Want(Step.DataStep, Step.Reach);
      if (!isAccess(Step.Known.Opcode))
        continue;
      WantAddress(Step);
      for (unsigned Around = Step.Scope; Around != 0; Around = Out.Scopes[Around].Parent)
        if (Out.Scopes[Around].isLoop())
          Out.Scopes[Around].Accesses.push_back(Index);
    }
    for (const CodeArray &Array : Out.Arrays)
      Want(Array.Bytes);
    Want(Out.DynamicGroupBytes);
    Out.AllFormulas = Table.sliceFor(Wanted);

    for (Scope &Loop : Out.Scopes) {
      Wanted.clear();
      for (const unsigned Index : Loop.Accesses)
        WantAddress(Out.Instructions[Index]);
      if (!Wanted.empty())
        Loop.Moved = Table.movingIn(Table.sliceFor(Wanted), Loop.Position);
    }
  }

  void visit(const ir::Block &Nodes) {
    for (const ir::Node &Node : Nodes)
      visit(Node);
  }

  void visit(const ir::Node &At) {
    if (!Out.Unpriced && Out.Instructions.size() > MostInstructions)
      Out.Unpriced = Remark{At.Where, "has more than " + std::to_string(MostInstructions) +
                                          " operations, which is more than is priced"};
    if (Out.Unpriced || LeftOut.contains(&At))
      return;
    noteSimd(At);
    if (const auto *Step = At.as<ir::Work>())
      Numbered.addWork(*Step, Facts);
    else if (const auto *Touch = At.as<ir::Access>())
      Memory.add(*Touch, At.Where);
    else if (const auto *Loop = At.as<ir::Loop>())
      addLoop(*Loop, At.Where);
    else if (const auto *Choice = At.as<ir::Branch>())
      addBranch(*Choice, At.Where);
    else if (const auto *Hidden = At.as<ir::Opaque>())
      addOpaque(*Hidden, At.Where);
    else if (const auto *Barrier = At.as<ir::Sync>();
             Barrier && Barrier->Scope != ir::SyncScope::SubGroup)
      Numbered.emit({costmodel::Operation::Barrier}, Numbered.Current, Nest, {});
    else
      for (const ir::Block *Inner : ir::children(At))
        visit(*Inner);
  }

  void noteSimd(const ir::Node &At) {
    if (const auto *Marked = At.as<ir::Region>(); Marked && asksForSimd(*Marked->Mark))
      if (const ir::Node *Loop = ir::outermostLoop(*Marked))
        SimdLoops.push_back(Loop->as<ir::Loop>());
  }

  void addOpaque(const ir::Opaque &Hidden, const Location &Where) {
    if (hidesWork(Hidden))
      Out.Unfollowed.push_back({Where, Hidden.Reason});
    const std::optional<Guess> Cycles = guessCall(Hidden, Where, Subject.AsWritten, Facts);
    if (!Cycles)
      return;
    Out.CallCycles.emplace_back(
        Numbered.emit({costmodel::Operation::Call}, Numbered.Current, Nest, {}),
        Cycles->Taken.Number);
    addGuesses(Out.Guesses, *Cycles);
  }

  /// A flag without a value is as unknown as data. A size that the loops need will get one.
  bool canDecide(const Expr &Condition) const {
    return !dataLoops(Condition, Nest) && llvm::all_of(leavesOf(Condition), [&](const Expr &Leaf) {
      return Leaf.hasRole(Symbol::Role::Counter) || Out.Sizes.contains(Leaf) ||
             Sizes.evaluate(Leaf);
    });
  }

  /// Buffers that change places on every trip of an outer loop put each access in a branch on that
  /// trip's parity. No compiled code has the branch, and one parity costs what the other does.
  const ir::Block *sideOfOneParity(const ir::Branch &Choice) const {
    auto IsOneAccess = [](const ir::Block &Side) {
      return Side.empty() || (Side.size() == 1 && Side.front().as<ir::Access>());
    };
    if (Loops.empty() || (Choice.Condition.loops() & loopBit(Loops.back()->Depth)) ||
        !IsOneAccess(Choice.Then) || !IsOneAccess(Choice.Else))
      return nullptr;
    const Expr Holds = Rewriter([](const Expr &Atom) -> std::optional<Expr> {
      const bool IsParity =
          Atom.is(ExprKind::Mod) && Atom.operand(1) == 2 && Atom.loops() && !Atom.hasData();
      return IsParity ? std::optional<Expr>(mod(constantTerm(Atom.operand(0)), 2)) : std::nullopt;
    })(Choice.Condition);
    return !Holds.constant() ? nullptr : Holds != 0 ? &Choice.Then : &Choice.Else;
  }

  void addBranch(const ir::Branch &Choice, const Location &Where) {
    if (const ir::Block *Side = sideOfOneParity(Choice))
      return visit(*Side);
    Values::Inputs Test;
    Numbered.need(Numbered.asLoaded(Choice.Condition), Test);
    for (const bool Then : {true, false})
      if (const ir::Block &Side = Then ? Choice.Then : Choice.Else; !Side.empty())
        addSide(Side, Choice.Condition, Test, Where,
                guessBranch(
                    Choice, Then, Where, Loops.empty() ? nullptr : Loops.back(),
                    [&](const Expr &Condition) { return canDecide(Condition); }, Sizes, Facts));
  }

  bool diverges(const Expr &Condition) const {
    return !Subject.Threads.empty() && (Condition.loops() & loopBit(Subject.Threads.back()->Depth));
  }

  void addSide(const ir::Block &Side, const Expr &Condition, llvm::ArrayRef<unsigned> Test,
               const Location &Where, const BranchOdds &Odds) {
    if (Odds.Rate && Odds.Rate->High == 0)
      return;
    const size_t Instructions = Out.Instructions.size(), Scopes = Out.Scopes.size();
    const unsigned Outer = Numbered.Current;
    if (Odds.Decided != 1)
      Numbered.open({.Kind = ScopeKind::Branch,
                     .Where = Where,
                     .Value = Table.add(Odds.Decided),
                     .Varies = (Odds.Decided.loops() & Nest) != 0,
                     .Diverges = diverges(Odds.Decided)});
    if (Odds.Rate)
      Numbered.open({.Kind = ScopeKind::DataBranch,
                     .Where = Where,
                     .Diverges = diverges(Condition),
                     .Share = *Odds.Rate,
                     .Test = Test.empty() ? std::nullopt : std::optional(Test.front())});
    const size_t Opened = Out.Scopes.size();
    visit(Side);
    Numbered.Current = Outer;
    if (Out.Instructions.size() == Instructions && Out.Scopes.size() == Opened)
      Out.Scopes.resize(Scopes);
    else if (Odds.Guessed)
      addGuesses(Out.Guesses, *Odds.Guessed);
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
    const bool InThread = llvm::any_of(Loops, [&](const ir::Loop *Loop) {
      return Loop->DeclaredParallel || llvm::is_contained(Subject.Threads, Loop);
    });
    const TripCount Trips = guessTrips(Source, Where, Loops, Nest, InThread, Sizes, Facts);
    Out.noteSizes(Trips.Total, Nest);
    Out.noteSizes(Trips.Per, Nest);
    Scope Made{.Kind = kindOf(Source),
               .Where = Where,
               .Value = Table.add(Trips.Total),
               .Varies = (Trips.Total.loops() & Nest) != 0,
               .Diverges = kindOf(Source) == ScopeKind::Loop && diverges(Trips.Total),
               .Share = Trips.Share,
               .Source = &Source,
               .Per = Table.add(Trips.Per)};
    Made.Position = Table.defineCounter(Source.Counter, Table.add(Trips.Begin),
                                        Table.add(floorDiv(Trips.Total, Trips.Per)));
    if (Source.GroupSize && canDecide(*Source.GroupSize))
      Made.GroupSize = Table.add(*Source.GroupSize);
    if (Source.Groups && canDecide(*Source.Groups))
      Made.Groups = Table.add(*Source.Groups);
    Made.Known.FixedTrips = (Source.End - Source.Begin).constant() && !Source.StopsEarly &&
                            !(Subject.AsWritten && endsAtRunTime(Source));
    Made.Known.Bisects = Trips.IsDepth;
    const ir::Work *Step = Subject.AsWritten ? runTimeStep(Source) : nullptr;
    Made.Known.StepsAtRunTime = Step != nullptr;
    Made.Known.InOrder =
        Source.StopsEarly ||
        (Step && !(dialectOf(Subject).UnrollsOverAnyStep && Step->Ty.Kind == ir::TypeKind::Signed));
    Made.Known.OfTeam = Made.Kind == ScopeKind::Team;
    if (Trips.Guessed)
      addGuesses(Out.Guesses, *Trips.Guessed);
    if (Trips.IsRagged && ((Source.End - Source.Begin).loops() & Nest)) {
      const Fact &Taken = Facts[FactKind::LongestRow];
      Made.Longest = Taken.Number;
      addGuesses(Out.Guesses, Guess{Where,
                                    "rows differ in length; the longest in a warp is taken to be " +
                                        asCount(Taken.Number.Value) + " times the mean",
                                    Taken});
    }

    const unsigned Index = Numbered.open(std::move(Made));
    Loops.push_back(&Source);
    Memory.enter(Source, Trips);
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
    // `omp simd` lets a compiler reorder sums, and promises that nothing overlaps.
    const bool IsSimd = llvm::is_contained(SimdLoops, &Source);
    Out.Scopes[Index].Known.Vectorisable =
        !Source.StopsEarly && (IsSimd || Memory.allowsVectors()) &&
        llvm::all_of(Heads, [&](const auto &Head) {
          return Head.first->Kind == Reduction && (IsSimd || !Head.first->Ty.isFloating());
        });
    Out.Scopes[Index].Known.Forced = IsSimd;
    Out.Scopes[Index].Known.FindsBest = findsBest(Source);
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
  const FactTable &Facts;
  Formulas &Table;
  LoopMask Nest;
  Code Out;
  Values Numbered;
  Accesses Memory;
  std::vector<const ir::Loop *> Loops; ///< Around the node that is being visited.
  llvm::DenseSet<const ir::Node *> LeftOut;
  std::vector<const ir::Loop *> SimdLoops;
};

} // namespace

void Code::noteSizes(const Expr &Trips, LoopMask Nest) {
  for (const Expr &Leaf : leavesOf(Trips))
    if (!Leaf.hasRole(Symbol::Role::Counter) || !(Leaf.loops() & Nest))
      Sizes.insert(Leaf);
}

Code compile(const Launch &Subject, llvm::ArrayRef<const ir::Loop *> Around, const Bindings &Sizes,
             const FactTable &Facts, Formulas &Into) {
  return Compiler(Subject, Around, Sizes, Facts, Into).run();
}

} // namespace offload::advice
