//===- Launch.cpp - The threads of a concurrent loop, and what they share -===//

#include "analyzer/residency/threads/Launch.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::residency {
namespace {

using Storage = ir::Object::Storage;

/// Of a group other than the first, or of a loop without groups.
constexpr int64_t FewLanes = 32;
/// Of each loop of a nest without groups, and of a loop whose extent is a guess.
constexpr int64_t FewTrips = 4;

void collectAllocations(const ir::Block &Nodes, llvm::DenseSet<const ir::Object *> &Into) {
  ir::walk(Nodes, [&](ir::Path At) {
    if (const auto *Made = At.back()->as<ir::Alloc>())
      Into.insert(Made->Target);
    return true;
  });
}

struct Axis {
  int64_t Begin = 0, Count = 0, GroupSize = 1;
  bool IsGuessed = false;
  /// The threads of a group that are sampled, and the groups. A launch whose shape is not known is
  /// taken to have only the dimensions that its kernel asks about.
  int64_t Threads = 1, Groups = 1;
};

struct CounterUse {
  bool Group = false, Thread = false;
};

/// Whether the subscripts and conditions of \p Body tell groups apart along \p Along, and threads.
CounterUse useOf(const ir::Loop &Along, const ir::Block &Body) {
  CounterUse Found;
  auto Scan = [&](const Expr &Value) {
    forEachAtom(Value, [&](const Expr &Atom) {
      const bool Splits = (Atom.is(ExprKind::Mod) || Atom.is(ExprKind::FloorDiv)) &&
                          Atom.operand(0) == Along.Counter && Atom.operand(1) == Along.GroupSize;
      Found.Thread |= Atom == Along.Counter || (Splits && Atom.is(ExprKind::Mod));
      Found.Group |= Atom == Along.Counter || (Splits && Atom.is(ExprKind::FloorDiv));
      return !Splits && Atom.mayContain(Along.Counter);
    });
  };
  ir::walk(Body, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>())
      Scan(Touch->At.Offset);
    else if (const auto *Repeated = At.back()->as<ir::Loop>())
      Scan(Repeated->Begin);
    return !Found.Group || !Found.Thread;
  });
  return Found;
}

std::optional<Axis> axisOf(const ir::Loop &Along, const ThreadNest &Nest, const Bindings &Sizes,
                           LaneEvaluator &Evaluate) {
  const bool HasGroups = Nest.threads().HasGroups;
  const Expr GroupSize = HasGroups ? Along.GroupSize.value_or(1) : 1;
  const bool Changes = !HasGroups && Evaluate.guessChanging(Along.End);
  const auto Begin = Evaluate.number(Along.Begin), End = Evaluate.number(Along.End),
             Size = Evaluate.number(GroupSize);
  // Where data gives the grid, its first group is still known.
  if (HasGroups && Begin && !End && Size > 1 && !Nest.threads().Redundant)
    return Axis{
        .Begin = *Begin, .Count = *Size, .GroupSize = *Size, .IsGuessed = true, .Threads = *Size};
  if (!Begin || !End || !Size || *End <= *Begin || *Size <= 0 || Along.StopsEarly)
    return std::nullopt;
  Axis Made{*Begin, *End - *Begin, std::min(*Size, *End - *Begin)};
  Made.IsGuessed = Changes || !sizesIn(Sizes.apply(Along.End - Along.Begin)).empty();
  Made.Threads = Made.GroupSize;
  Made.Groups = Made.Count / Made.GroupSize;
  if (HasGroups && Made.IsGuessed && !Nest.threads().Redundant) {
    const CounterUse Used = useOf(Along, Nest.body());
    if (!Used.Group)
      Made.Groups = 1;
    if (!Used.Thread && !Sizes.evaluate(GroupSize))
      Made.Threads = 1;
  }
  return Made;
}

/// The threads numbered [From, To) of the group that is the \p Position'th along each axis.
void addGroup(llvm::ArrayRef<Axis> Axes, llvm::ArrayRef<int64_t> Position, int64_t From, int64_t To,
              unsigned Number, std::vector<Lane> &Into) {
  for (int64_t Thread = std::max<int64_t>(From, 0); Thread < To; ++Thread) {
    Lane &Made = Into.emplace_back(Lane{.Group = Number, .InGroup = static_cast<unsigned>(Thread)});
    Made.Counters.resize(Axes.size());
    int64_t Rest = Thread;
    for (const size_t Index : llvm::reverse(llvm::seq(Axes.size()))) {
      const Axis &Along = Axes[Index];
      Made.Counters[Index] = Along.Begin + Position[Index] * Along.GroupSize + Rest % Along.Threads;
      Rest /= Along.Threads;
    }
  }
}

std::vector<Lane> sampleGroups(llvm::ArrayRef<Axis> Axes) {
  int64_t Size = 1;
  for (const Axis &Along : Axes)
    if (Along.Threads > MostGroupSize || (Size *= Along.Threads) > MostGroupSize)
      return {};
  std::vector<Lane> Lanes;
  llvm::SmallVector<int64_t, 3> Position(Axes.size()), Last;
  addGroup(Axes, Position, 0, Size, 0, Lanes);
  unsigned Number = 0, LastNumber = 0;
  for (const Axis &Along : Axes)
    Last.push_back(Along.Groups - 1);
  for (const auto &[Index, Along] : llvm::enumerate(Axes)) {
    if (Along.Groups < 2)
      continue;
    const llvm::SaveAndRestore Next(Position[Index], int64_t{1});
    addGroup(Axes, Position, 0, std::min(Size, FewLanes), ++Number, Lanes);
    if (Position == Last)
      LastNumber = Number;
  }
  if (Number > 0)
    addGroup(Axes, Last, std::max(Size - FewLanes, LastNumber ? FewLanes : 0), Size,
             LastNumber ? LastNumber : Number + 1, Lanes);
  return Lanes;
}

std::vector<Lane> sampleTrips(llvm::ArrayRef<Axis> Axes) {
  std::vector<Lane> Lanes(1);
  for (const Axis &Along : Axes) {
    const int64_t AtEachEnd = Axes.size() == 1 && !Along.IsGuessed ? FewLanes : FewTrips;
    std::vector<Lane> Longer;
    for (const Lane &Outer : Lanes)
      for (int64_t Trip = 0; Trip < Along.Count; ++Trip) {
        if (Trip == AtEachEnd) {
          if (Along.IsGuessed || Longer.size() >= MostGroupSize)
            break;
          Trip = std::max(Trip, Along.Count - AtEachEnd);
        }
        Lane &Made = Longer.emplace_back(Outer);
        Made.Counters.push_back(Along.Begin + Trip);
        Made.Group = Longer.size() - 1;
      }
    Lanes = std::move(Longer);
  }
  return Lanes;
}

/// A size that only subscripts use is the pitch of rows, which has room for whatever they hold.
void guessPitches(const ThreadNest &Nest, LaneEvaluator &Evaluate) {
  constexpr int64_t WidePitch = (1 << 22) + 1;
  std::vector<Expr> InSubscripts, InBounds;
  auto AddBounds = [&](const ir::Loop &Repeated) {
    for (const Expr &Bound : {Repeated.Begin, Repeated.End, Repeated.GroupSize.value_or(0)})
      llvm::append_range(InBounds, sizesIn(Bound));
  };
  AddBounds(*Nest.Loops.front());
  ir::walk(Nest.Loops.front()->Body, [&](ir::Path At) {
    if (const auto *Repeated = At.back()->as<ir::Loop>())
      AddBounds(*Repeated);
    else if (const auto *Choice = At.back()->as<ir::Branch>())
      llvm::append_range(InBounds, sizesIn(Choice->Condition));
    else if (const auto *Touch = At.back()->as<ir::Access>();
             Touch && Touch->Write && Touch->At.Target->AddressSpace != ir::Space::Group)
      for (const Term &Part : Touch->At.Offset.terms())
        if (Part.varies(loopsFrom(Nest.Loops.front()->Depth)))
          llvm::copy_if(Part.Factors, std::back_inserter(InSubscripts),
                        [](const Expr &Factor) { return Factor.hasRole(Symbol::Role::Size); });
    return true;
  });
  for (const Expr &Size : InSubscripts)
    if (!llvm::is_contained(InBounds, Size))
      Evaluate.guess(Size, WidePitch);
}

} // namespace

ThreadNest::ThreadNest(ir::Path At) : Path(At.vec()) {
  for (const ir::Node *Next = At.back(); Next;) {
    const ir::Loop &Outer = *Loops.emplace_back(Next->as<ir::Loop>());
    const auto Inner = llvm::find_if(Outer.Body, [&](const ir::Node &Child) {
      const auto *Repeated = Child.as<ir::Loop>();
      return Repeated && Repeated->Threads == Outer.Threads &&
             !((Repeated->Begin.loops() | Repeated->End.loops()) & loopsFrom(Loops.front()->Depth));
    });
    Next = Inner == Outer.Body.end() ? nullptr : &*Inner;
  }
  collectAllocations(Loops.front()->Body, MadeByThread);
  for (const ir::Node *Around : At) {
    const auto *Marked = Around->as<ir::Region>();
    if (Marked)
      Region = Around;
    if (!isKernel(*Around))
      continue;
    OnDevice = true;
    collectAllocations(Marked->Body, MadeByKernel);
    ir::walk(Marked->Body, [&](ir::Path Inside) {
      const auto *Asked = Inside.back()->as<ir::Map>();
      if (Asked && Asked->Request->Private && Asked->Bytes != 0)
        Copied.insert(Asked->At.Target);
      return Inside.back()->as<ir::Branch>() != nullptr;
    });
  }
}

bool ThreadNest::isShared(const ir::Access &Touch) const {
  const ir::Object *Target = Touch.At.Target;
  if (Target->AddressSpace == ir::Space::Group)
    return true;
  while (Target->Table && !Target->PerThread && !MadeByThread.contains(Target->Table))
    Target = Target->Table;
  if (Target->PerThread || Target->Table || MadeByThread.contains(Target) ||
      Copied.contains(Target))
    return false;
  // A directive's clauses decide about scalar variables: see Concurrency::SharedScalars.
  const bool IsVariable = Target->Kind == Storage::Local || Target->Kind == Storage::Global;
  if (IsVariable && Touch.Scalar && Target->AddressSpace == ir::Space::Host)
    return false;
  return Target->Kind != Storage::Local || !OnDevice || MadeByKernel.contains(Target) ||
         Mapped->contains(Target);
}

bool ThreadNest::isPickedByData(const Expr &Offset) const {
  const LoopMask Inside = loopsFrom(Loops.front()->Depth);
  bool Loads = false, Others = false;
  forEachAtom(Offset, [&](const Expr &Atom) {
    Loads |= Atom.is(ExprKind::Load) && (Atom.operand(0).loops() & Inside);
    Others |= Atom.is(ExprKind::Symbol) && !Atom.hasRole(Symbol::Role::Size) &&
              (!Atom.hasRole(Symbol::Role::Counter) || (Atom.loops() & Inside));
    return !Atom.is(ExprKind::Load);
  });
  return Loads && !Others;
}

Expr withoutOpenFlags(const Expr &Condition, const Bindings &Sizes) {
  auto Parts = conjuncts(Condition);
  llvm::erase_if(Parts, [&](const Expr &Part) {
    const std::vector<Expr> Open = sizesIn(Sizes.apply(Part));
    return Sizes.uses() && !Open.empty() && llvm::none_of(Open, [&](const Expr &Size) {
             return Sizes.uses()->Amounts.contains(Size);
           });
  });
  return allOf(Parts);
}

bool runsWithSomeOptions(ir::Path At, const Bindings &Sizes) {
  return llvm::all_of(llvm::seq<size_t>(1, At.size()), [&](size_t Index) {
    if (!At[Index - 1]->as<ir::Branch>())
      return runsAtTheseSizes(At.slice(Index - 1, 2), Sizes);
    const Expr Runs = withoutOpenFlags(conditionFor(*At[Index - 1], *At[Index]), Sizes);
    return Sizes.apply(leadingPiece(Runs, Sizes)) != 0;
  });
}

std::vector<Lane> chooseLanes(const ThreadNest &Nest, const Bindings &Sizes,
                              LaneEvaluator &Evaluate) {
  const ir::Concurrency &Threads = Nest.threads();
  // A group of unknown size is no more than a warp, since code for that size may count on it.
  for (const ir::Loop *Along : Nest.Loops)
    if (Threads.HasGroups && Along->GroupSize)
      Evaluate.guess(*Along->GroupSize, Nest.Loops.size() == 1 ? Threads.LockStep : 2);
  guessPitches(Nest, Evaluate);
  // Of `last - first`, the first is taken to be small, so that the loop has trips.
  for (const ir::Loop *Along : Nest.Loops) {
    const Expr Trips = Sizes.apply(Along->End - Along->Begin);
    for (const Term &Part : Trips.terms())
      if (!Threads.HasGroups && Part.Coefficient < 0 && Part.Factors.size() == 1 &&
          Part.Factors.front().hasRole(Symbol::Role::Size))
        Evaluate.guess(Part.Factors.front(), 1);
  }
  llvm::SmallVector<Axis, 3> Axes;
  LoopMask Forked = 0;
  for (const ir::Loop *Along : Nest.Loops) {
    const auto Made = axisOf(*Along, Nest, Sizes, Evaluate);
    if (!Made)
      return {};
    Axes.push_back(*Made);
    Forked |= loopBit(Along->Depth);
  }
  std::vector<Lane> Lanes = Threads.HasGroups ? sampleGroups(Axes) : sampleTrips(Axes);
  if (Lanes.empty())
    return Lanes;
  Evaluate.fork(Lanes.size(), Forked);
  for (const auto &[Index, Along] : llvm::enumerate(Nest.Loops)) {
    Column Counters;
    for (const Lane &Chosen : Lanes)
      Counters.Values.push_back({Chosen.Counters[Index]});
    Evaluate.bind(Along->Counter, std::move(Counters));
  }
  return Lanes;
}

} // namespace offload::residency
