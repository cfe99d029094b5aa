//===- Timeline.cpp - What happens to each object, in order ---------------===//

#include "analyzer/residency/Timeline.h"
#include "analyzer/residency/Stretch.h"
#include "analyzer/residency/Survey.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::residency {
namespace {

using polyhedral::ByteSet;
using Kind = EventKind;

/// Each host loop at least doubles what is in it. This many events take about 100 MB.
constexpr unsigned MostEvents = 300'000;

/// Whether a formula keeps both cases of \p Condition, for a size that is no loop's or array's.
bool dependsOnFlag(const Expr &Condition, const Bindings &Sizes) {
  // A condition that stands alone is decided for large flags too; twice its value is not.
  const Expr Open = Sizes.apply(leadingPiece(2 * Condition, Sizes));
  return llvm::any_of(sizesIn(Open), [&](const Expr &Size) {
    return !Sizes.uses() || !Sizes.uses()->Amounts.contains(Size);
  });
}

class TimelineBuilder {
public:
  TimelineBuilder(polyhedral::Context &Ctx, const ir::EffectTree &Tree, const MappingTable &Table)
      : Ctx(Ctx), Tree(Tree), Table(Table), Followed(objectsToFollow(Tree, Table)),
        Relevant(nodesLeadingTo(Tree.Body, [&](const ir::Node &Node) {
          return involvesDevice(Node) || Followed.contains(allocationOf(Node));
        })) {
    for (const DataOp &Step : llvm::make_second_range(Table.Steps))
      if (!Step.Request && Step.Device.Target &&
          Step.Device.Target->AddressSpace == ir::Space::Unknown)
        DeviceEnds.insert(Step.Device.Target);
  }

  Timeline run() && {
    Out.GaveUp = Table.GaveUp;
    walk(Tree.Body);
    Out.Calls[nullptr] = {.To = Now};
    return std::move(Out);
  }

private:
  static const ir::Object *allocationOf(const ir::Node &Subject) {
    if (const auto *Made = Subject.as<ir::Alloc>())
      return Made->Target;
    const auto *Freed = Subject.as<ir::Free>();
    return Freed ? Freed->Target : nullptr;
  }

  void walk(llvm::ArrayRef<ir::Node> Nodes) {
    while (!Nodes.empty() && !Out.GaveUp) {
      const auto Plain =
          Nodes.take_until([&](const ir::Node &Node) { return Relevant.contains(&Node); });
      if (Plain.empty()) {
        Path.push_back(&Nodes.front());
        visit(Nodes.front());
        Path.pop_back();
      } else {
        visitStretch(Plain);
      }
      if (++Work > MostEvents)
        Out.GaveUp = {Nodes.front().Where, "too many loops around copies are nested to follow"};
      Nodes = Nodes.drop_front(std::max<size_t>(Plain.size(), 1));
    }
  }

  void visit(const ir::Node &Subject) {
    if (const DataOp *Done = Table.find(Subject))
      return Done->Request ? visitMap(*Done) : visitTransfer(*Done);
    if (const ir::Object *Target = allocationOf(Subject))
      return visitAllocation(Subject, *Target);
    if (const auto *Choice = Subject.as<ir::Branch>()) {
      under(isTrue(Choice->Condition), [&] { walk(Choice->Then); });
      under(negation(isTrue(Choice->Condition)), [&] { walk(Choice->Else); });
    } else if (const auto *Repeated = Subject.as<ir::Loop>()) {
      visitLoop(Subject, *Repeated);
    } else if (const auto *Inlined = Subject.as<ir::Call>()) {
      const unsigned From = Now;
      walk(Inlined->Body);
      Out.Calls.try_emplace(&Subject, Timeline::Span{From, Now, During, If, Path.size()});
    } else if (const auto *Marked = Subject.as<ir::Region>()) {
      const llvm::SaveAndRestore Inside(Kernel, !Kernel && isKernel(Subject) ? &Subject : Kernel);
      walk(Marked->Body);
    }
  }

  void visitLoop(const ir::Node &Subject, const ir::Loop &Repeated) {
    const Expr Count = Repeated.End - Repeated.Begin, Bound = Ctx.sizes().apply(Count);
    const bool Counted = !Repeated.StopsEarly && !Count.loops() && !Count.hasData() &&
                         !Repeated.End.hasRole(Symbol::Role::Trips);
    const int64_t Period = periodOf(Repeated);
    const llvm::SaveAndRestore Guards(If);
    // Two rounds, and the part of a third that it takes to end on any turn.
    for (int64_t Number = 0; Number < 3 * Period - 1; ++Number) {
      if (Count.smallConstant().value_or(Number + 1) <= Number)
        return;
      const Trip &Next =
          Out.Trips.emplace_back(During, &Subject, Number, Period, !Bound.constant());
      const bool Skipped = Bound.smallConstant().value_or(Number + 1) <= Number;
      const Expr Runs = less(Repeated.Counter, Repeated.End);
      using enum Guard::Odds;
      if (Skipped || !Counted)
        If = &Out.Guards.emplace_back(If, Runs, &Next,
                                      Skipped               ? Unlikely
                                      : Number < 2 * Period ? Likely
                                                            : Open);
      const bool Ends = Counted && Number >= 2 * Period;
      under(Ends ? less(Number % Period, mod(Count, Period)) : 1, [&] {
        const llvm::SaveAndRestore Inside(During, &Next);
        walk(Repeated.Body);
      });
    }
  }

  const Trip *innermost(LoopMask Loops) const {
    const Trip *Trip = During;
    while (Trip && !(Loops & loopBit(Trip->loop().Depth)))
      Trip = Trip->Outer;
    return Trip;
  }

  void under(const Expr &OnAnyTurn, llvm::function_ref<void()> Body) {
    const Expr Condition = onTurn(During, OnAnyTurn);
    if (Condition == 0)
      return;
    const llvm::SaveAndRestore Guards(If);
    for (const Expr &Part : conjuncts(Condition)) {
      const Expr Sized = Ctx.sizes().apply(leadingPiece(Part, Ctx.sizes()));
      using enum Guard::Odds;
      If = &Out.Guards.emplace_back(If, Part, innermost(Part.loops()),
                                    Sized == 1   ? Likely
                                    : Sized == 0 ? Unlikely
                                                 : Open,
                                    Sized.constant() && dependsOnFlag(Part, Ctx.sizes()));
    }
    Body();
  }

  /// A condition of the mapping table's, which tells first trips from later ones.
  Expr onThisTrip(Expr Condition) const {
    for (const Trip *Trip = During; Trip && Condition.loops(); Trip = Trip->Outer)
      Condition = Trip->given(Condition);
    return Condition;
  }

  void record(Event Happened, LoopMask Varies = 0) {
    if (!Followed.contains(Happened.Target))
      return;
    Happened.Time = Now++;
    Happened.During = During;
    Happened.If = If;
    Happened.Kernel = Kernel;
    Happened.Varies = Varies;
    Happened.VariesWith = innermost(Varies);
    if (Happened.VariesWith)
      Happened.Overall = widen(Happened, Varies);
    ++Work;
    Out.Objects[Happened.Target].push_back(std::move(Happened));
  }

  Effect widen(Event &Happened, LoopMask Varies) {
    const Remark Why{Happened.node().Where, "it touches other elements on each trip of a loop"};
    ByteSet Any = ByteSet::whole(*Happened.Target);
    if (Happened.Kind == Kind::Use) {
      const ir::Path Around =
          ir::Path(Path).take_until([&](const ir::Node *Node) { return loopsOn(Node) & Varies; });
      const auto [Known, IsNew] = WholeLoops.try_emplace(Path[Around.size()]);
      if (IsNew)
        Known->second = polyhedral::accessesOf(Ctx, Around, *Path[Around.size()]);
      for (const polyhedral::ObjectAccesses &Sets : Known->second)
        if (Sets.Target == Happened.Target) {
          Any = (Sets.Read | Sets.Written).possible();
          Happened.WidenedOver = Path[Around.size()];
          Happened.WrittenByLoop = Sets.Written;
        }
    }
    auto Widen = [&](const ByteSet &Set) { return Set.root() ? Any.perhaps(Why) : Set; };
    return {Widen(Happened.Does.Reads), Widen(Happened.Does.Writes), Widen(Happened.Does.Touched)};
  }

  void recordStep(const DataOp &Done, Kind Kind, Side On, ir::Pointer At, Expr Bytes) {
    if (!At.Target)
      return recordUnfollowed(Done);
    for (Expr &Row : At.Row)
      Row = onTurn(During, Row);
    At.Offset = onTurn(During, At.Offset);
    Bytes = onTurn(During, Bytes);
    for (const ir::Object *Other : Table.Shared.of(At.Target))
      record({.Kind = Kind::Unfollowed, .Target = Other, .Path = Done.Path});
    const ByteSet Part = ByteSet::interval(At, Bytes);
    record({.Kind = Kind,
            .On = On,
            .Target = At.Target,
            .Does = {.Reads = Kind == Kind::Send ? Part : ByteSet(),
                     .Writes = Kind == Kind::Send || Kind == Kind::Mention ? ByteSet() : Part,
                     .Touched = Part},
            .Cause = Kind == Kind::Use ? nullptr : &Done,
            .Path = Done.Path,
            .Written = Kind == Kind::Use ? Done.node().Where : Location()},
           At.Offset.loops() | Bytes.loops());
  }

  void recordUnfollowed(const DataOp &Done) {
    for (const ir::Object *Target : Followed)
      record({.Kind = Kind::Unfollowed, .Target = Target, .Path = Done.Path});
  }

  void recordCopy(const DataOp &Done, Side To) {
    under(onThisTrip(Done.copiesTo(To)), [&] {
      recordStep(Done, Kind::Send, opposite(To), Done.end(opposite(To)), Done.Bytes);
      recordStep(Done, Kind::Receive, To, Done.end(To), Done.Bytes);
    });
  }

  void visitTransfer(const DataOp &Done) {
    if (!Done.WithinDevice)
      return recordCopy(Done, Done.CopiesIn == 1 ? Side::Device : Side::Host);
    recordStep(Done, Kind::Send, Side::Device, Done.Host, Done.Bytes);
    recordStep(Done, Kind::Receive, Side::Device, Done.Device, Done.Bytes);
  }

  void visitMap(const DataOp &Done) {
    if ((Done.Bytes == 0 && Done.Destroys == 0) || Done.Request->Private)
      return;
    auto OnStorage = [&](const Expr &Condition, Kind Kind) {
      const ir::Pointer Start{Done.Device.Target, Done.Device.Row, Done.Storage.Begin};
      under(onThisTrip(Condition), [&] {
        recordStep(Done, Kind, Side::Device, Start, Done.Storage.End - Done.Storage.Begin);
      });
    };
    const Expr Acts =
        either(either(Done.Creates, Done.Destroys), either(Done.CopiesIn, Done.CopiesOut));
    under(onThisTrip(negation(Acts)),
          [&] { recordStep(Done, Kind::Mention, Side::Device, Done.Device, Done.Bytes); });
    OnStorage(Done.Creates, Kind::Begin);
    if (Done.Request->Zeroed)
      OnStorage(Done.Creates, Kind::Use);
    recordCopy(Done, Side::Device);
    recordCopy(Done, Side::Host);
    OnStorage(Done.Destroys, Kind::End);
  }

  Side homeOf(const ir::Object &Target) const {
    return Target.AddressSpace == ir::Space::Device || DeviceEnds.contains(&Target) ? Side::Device
                                                                                    : Side::Host;
  }

  void visitAllocation(const ir::Node &Subject, const ir::Object &Target) {
    if (Target.Kind != ir::Object::Storage::Rows)
      record({.Kind = Subject.as<ir::Alloc>() ? Kind::Begin : Kind::End,
              .On = homeOf(Target),
              .Target = &Target,
              .Does = {.Writes = ByteSet::whole(Target)},
              .Path = Out.Paths.emplace_back(Path)});
  }

  Usages sumUpThisTurn(llvm::ArrayRef<ir::Node> Nodes) {
    if (!turnOf(During))
      return sumUp(Ctx, Path, Nodes, Followed, Table.Shared, Kernel);
    // A copy stands in neither arm of a branch, so only the loops are said to be around it.
    const ir::Path Around =
        ir::Path(Path).take_front(llvm::find(Path, During->Loop) - Path.begin() + 1);
    return sumUp(Ctx, Around, Out.Specialised.emplace_back(onTurn(During, Nodes)), Followed,
                 Table.Shared, Kernel);
  }

  void visitStretch(llvm::ArrayRef<ir::Node> Nodes) {
    const auto [Known, IsNew] = Stretches.try_emplace({&Nodes.front(), turnOf(During)});
    if (IsNew) {
      Known->second = sumUpThisTurn(Nodes);
      if (Known->second.empty())
        return;
      auto &Start = Out.Paths.emplace_back(Path);
      Start.push_back(&Nodes.front());
      for (Usage &Usage : llvm::make_second_range(Known->second))
        Usage.Use.Path = Start;
    }
    const Expr OnDevice = Kernel ? isTrue(Kernel->as<ir::Region>()->OnDevice) : 0;
    for (const Usage &Usage : llvm::make_second_range(Known->second)) {
      under(OnDevice, [&] { recordUse(Usage, true); });
      under(negation(OnDevice), [&] { recordUse(Usage, false); });
    }
  }

  void recordUse(const Usage &Used, bool OnDevice) {
    Event Use = Used.Use;
    // It may come before or after the stretch's own accesses.
    auto RecordUnfollowed = [&] {
      if (Used.Unfollowed)
        record({.Kind = Kind::Unfollowed, .Target = Use.Target, .Path = Use.Path});
    };
    RecordUnfollowed();
    Use.On = OnDevice ? Side::Device : homeOf(*Use.Target);
    if (OnDevice && isPassedByValue(Use)) {
      Use.On = Side::Host;
      Use.IsLost = static_cast<bool>(Use.Written);
      Use.Does.Writes = {};
    }
    if (!Use.Read && !Use.Written)
      return;
    record(Use, Used.Varies);
    RecordUnfollowed();
  }

  /// A variable that the kernel does not map reaches it as an argument, even if it is present.
  bool isPassedByValue(const Event &Use) const {
    bool Named = false, Private = false;
    ir::walk(Kernel->as<ir::Region>()->Body, [&](ir::Path At) {
      const auto *Asked = At.back()->as<ir::Map>();
      if (Asked && Asked->At.Target == Use.Target)
        (Asked->Request->Private && Asked->Bytes != 0 ? Private : Named) = true;
      return At.back()->as<ir::Branch>() != nullptr;
    });
    if (Named || Private)
      return Private;
    const ir::Object &Target = *Use.Target;
    using enum ir::Object::Storage;
    return Use.OnlyScalars && (Target.Kind == Local || Target.Kind == Global) &&
           !Target.ResidentOnDevice && homeOf(Target) == Side::Host &&
           llvm::none_of(Out.of(&Target), [](const Event &Event) {
             return Event.Cause && Event.Cause->isTracked();
           });
  }

  polyhedral::Context &Ctx;
  const ir::EffectTree &Tree;
  const MappingTable &Table;
  const ObjectSet Followed;
  const NodeSet Relevant;
  llvm::DenseSet<const ir::Object *> DeviceEnds; ///< Only known to be there by their copies.
  std::map<std::pair<const ir::Node *, uint64_t>, Usages> Stretches; ///< By first node and turn.
  llvm::DenseMap<const ir::Node *, std::vector<polyhedral::ObjectAccesses>> WholeLoops;

  std::vector<const ir::Node *> Path;
  const ir::Node *Kernel = nullptr;
  const Trip *During = nullptr;
  const Guard *If = nullptr;
  unsigned Now = 0, Work = 0;
  Timeline Out;
};

} // namespace

bool Event::isUnlikely() const {
  for (const Guard *Guard = If; Guard; Guard = Guard->Outer)
    if (Guard->Likelihood == Guard::Odds::Unlikely)
      return true;
  return false;
}

LoopMask Event::guardedLoops() const {
  LoopMask Loops = 0;
  for (const Guard *Guard = If; Guard; Guard = Guard->Outer)
    if (Guard->On && Guard->Likelihood == Guard::Odds::Open)
      Loops |= Guard->Condition.loops();
  return Loops;
}

Timeline layOutTimeline(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                        const MappingTable &Table) {
  return TimelineBuilder(Ctx, Tree, Table).run();
}

} // namespace offload::residency
