//===- Trace.cpp - Running a sample of a loop's threads on numbers --------===//

#include "analyzer/residency/threads/Trace.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/residency/threads/Shadow.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::residency {
namespace {

/// Values and accesses of single lanes. This many take a few milliseconds.
constexpr uint64_t MostSteps = 600'000;
/// The trips that are run of a loop inside a thread: enough for a tree reduction over a whole group
/// if it has barriers, and no more than any size is likely to be if its extent is a guess.
constexpr int64_t TripsWithBarriers = 11, PlainTrips = 3, GuessedTrips = 2;
/// Fewer ways than this cost less than the arithmetic that would avoid them.
constexpr int64_t HarmfulWays = 8;

/// Whether a lane gets to the code at hand. From least to most.
enum class Reach : uint8_t { No, ByData, Yes };

bool isBarrier(const ir::Node &Subject) {
  const auto *Held = Subject.as<ir::Sync>();
  return Held && Held->Scope != ir::SyncScope::SubGroup;
}

bool hasUnknownTrips(const ir::Loop &Repeated) {
  return Repeated.StopsEarly || Repeated.End.hasRole(Symbol::Role::Trips);
}

/// Whether all threads of a group make the same trips, since each trip has a barrier.
bool holdsGroupTogether(const ir::Loop &Repeated) { return llvm::any_of(Repeated.Body, isBarrier); }

/// An access that one lane certainly makes.
struct LoggedAccess {
  const ir::Node *Access = nullptr;
  Lane Thread;
  llvm::SmallVector<int64_t, 3> Trips; ///< Its counters, from the first of each loop.
};
/// By the object, a hash of the row, and the offset.
using AccessLog = llvm::MapVector<std::tuple<const ir::Object *, uint64_t, int64_t>,
                                  llvm::SmallVector<LoggedAccess, 1>>;

class Tracer {
public:
  /// With a \p Log, the shared accesses go there, and not into a shadow of the memory.
  Tracer(const ThreadNest &Nest, const Bindings &Sizes, Scenario Guess, const DeviceLimits &Device,
         LaneEvaluator &Evaluate, AccessLog *Log = nullptr)
      : Nest(Nest), Sizes(Sizes), Guess(Guess), Device(Device), Evaluate(Evaluate), Log(Log) {}

  ThreadTrace run() && {
    survey();
    if (Relevant.empty() || !enterSurroundings())
      return std::move(Out);
    Lanes = chooseLanes(Nest, Sizes, Evaluate);
    if (Lanes.empty())
      return std::move(Out);
    Active.assign(Lanes.size(), Reach::Yes);
    Wrapped.assign(Lanes.size(), false);
    // At tiny sizes all the threads that work lie in one warp.
    Memory.emplace(Lanes, Guess == Scenario::Stencil ? 1 : Nest.threads().LockStep);
    walk(Nest.body());
    Out.GuessedSizes = Evaluate.hasGuessed();
    Out.MaySynchronise |= GroupsMayWait;
    return std::move(Out);
  }

private:
  bool checksExtent(const ir::Access &Touch) const {
    const ir::Object &Target = *Touch.At.Target;
    if (Nest.Section)
      return &Target == Nest.Section && Touch.At.Row.empty();
    return Nest.threads().HasGroups && Target.Bytes && Touch.At.Row.empty() &&
           (Target.AddressSpace == ir::Space::Group ||
            (Target.Kind == ir::Object::Storage::Heap && Target.AddressSpace != ir::Space::Host));
  }

  void survey() {
    ir::walk(Nest.body(), [&](ir::Path At) {
      if (const auto *Touch = At.back()->as<ir::Access>()) {
        if ((Touch->Write || Log) && Nest.isShared(*Touch))
          Written.insert(Touch->At.Target);
      } else if (const auto *Skipped = At.back()->as<ir::Opaque>()) {
        Out.MaySynchronise |= mayUseDevice(*Skipped) || Skipped->Kind == ir::Obstacle::HostLibrary;
      } else if (const auto *Held = At.back()->as<ir::Sync>()) {
        Out.MaySynchronise |= Held->Scope == ir::SyncScope::Grid;
      }
      return true;
    });
    bool HasAccess = false;
    ir::walk(Nest.body(), [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      const bool Matters = Touch && (Written.contains(Touch->At.Target) || checksExtent(*Touch));
      HasAccess |= Matters;
      if (Matters || isBarrier(*At.back()) || At.back()->as<ir::Fits>())
        Relevant.insert(At.begin(), At.end());
      if (isBarrier(*At.back()))
        WithBarrier.insert(At.begin(), At.end());
      // A loop that a whole group goes through together can only be waiting for other groups.
      if (const auto *Repeated = At.back()->as<ir::Loop>();
          Repeated && hasUnknownTrips(*Repeated) && maySpin(*Repeated))
        (holdsGroupTogether(*Repeated) ? GroupsMayWait : Out.MaySynchronise) = true;
      return true;
    });
    if (!HasAccess)
      Relevant.clear();
  }

  /// A lock retries an atomic operation, and a wait does nothing but read what another writes.
  bool maySpin(const ir::Loop &Repeated) const {
    bool Atomic = false, Polls = false, Writes = false;
    ir::walk(Repeated.Body, [&](ir::Path At) {
      if (const auto *Touch = At.back()->as<ir::Access>()) {
        Atomic |= Touch->Atomic;
        Writes |= Touch->Write;
        Polls |= Written.contains(Touch->At.Target);
      }
      return true;
    });
    return Atomic || (Polls && !Writes);
  }

  /// Puts the loops around the nest on their first trip. False if the nest does not run then.
  bool enterSurroundings() {
    for (const auto [Parent, Child] : llvm::zip(Nest.Path, llvm::drop_begin(Nest.Path))) {
      Expr Runs = 1;
      if (const auto *Repeated = Parent->as<ir::Loop>()) {
        Runs = less(Repeated->Begin, Repeated->End);
        Column First = Evaluate(firstTrip(*Repeated));
        std::vector<Column> Carried = carriedValues(*Repeated, /*OnFirstTrip=*/true);
        beginTrip(*Repeated, std::move(First), std::move(Carried));
      } else if (Parent->as<ir::Branch>()) {
        Runs = conditionFor(*Parent, *Child);
      }
      // The small scenario only confirms what the large one has found.
      if (Guess == Scenario::Large && Evaluate.number(withoutOpenFlags(Runs, Sizes)) == 0)
        return false;
    }
    return true;
  }

  std::vector<Column> carriedValues(const ir::Loop &Repeated, bool OnFirstTrip) {
    std::vector<Column> Values;
    for (const ir::CarriedScalar &Scalar : Repeated.Carried)
      if (Scalar.First)
        Values.push_back(Evaluate(OnFirstTrip ? *Scalar.First : Scalar.Next));
    return Values;
  }

  /// Without \p Carried, the scalars that the loop carries are not known.
  void beginTrip(const ir::Loop &Repeated, Column Counter, std::vector<Column> Carried) {
    Evaluate.beginTrip(Repeated.Depth);
    Evaluate.bind(Repeated.Counter, std::move(Counter));
    auto Next = Carried.begin();
    for (const ir::CarriedScalar &Scalar : Repeated.Carried)
      if (Scalar.First && Next != Carried.end())
        Evaluate.bind(Scalar.Head, std::move(*Next++));
  }

  bool isSpent() const { return Evaluate.steps() + Accesses > MostSteps; }

  void walk(const ir::Block &Nodes) {
    if (llvm::all_of(Active, [](Reach Gets) { return Gets == Reach::No; }))
      return;
    for (const ir::Node &Subject : Nodes) {
      if (!Relevant.contains(&Subject) || isSpent())
        continue;
      if (Subject.as<ir::Access>())
        visitAccess(Subject);
      else if (const auto *Repeated = Subject.as<ir::Loop>())
        visitLoop(Subject, *Repeated);
      else if (const auto *Choice = Subject.as<ir::Branch>())
        visitBranch(Subject, *Choice);
      else if (const auto *Check = Subject.as<ir::Fits>())
        dropLanesThatWrap(*Check);
      else if (isBarrier(Subject))
        Memory->barrier();
      else
        for (const ir::Block *Child : ir::children(Subject))
          walk(*Child);
    }
  }

  /// The tree's integers are mathematical, so they say nothing of a thread whose values wrap.
  void dropLanesThatWrap(const ir::Fits &Check) {
    const Column &Values = Evaluate(Check.Value);
    const unsigned Bits = 8 * Check.Ty.Bytes;
    for (const size_t Index : llvm::seq(Lanes.size()))
      if (const LaneValue &Value = Values[Index]; Active[Index] != Reach::No && Value.isNumber())
        Wrapped[Index] |= Check.Ty.Kind == ir::TypeKind::Signed
                              ? !llvm::isIntN(Bits, Value.Bits)
                              : Value.Bits < 0 || !llvm::isUIntN(Bits, Value.Bits);
  }

  void visitBranch(const ir::Node &Subject, const ir::Branch &Choice) {
    const Expr Holds = isTrue(Choice.Condition);
    bool LostLanes = false;
    auto Follow = [&](const Expr &Condition, const ir::Block &Arm) {
      const Column &Values = Evaluate(Condition);
      // A test of data for equality may well pick a single thread.
      const bool MayPickOne = llvm::any_of(conjuncts(Condition), [](const Expr &Part) {
        return Part.is(ExprKind::IsZero) && Part.hasData();
      });
      const llvm::SaveAndRestore Guard(Tested, Condition);
      const bool Competes = llvm::any_of(Arm, [&](const ir::Node &Inner) {
        return Inner.as<ir::Access>() && keepsExtreme(*Inner.as<ir::Access>());
      });
      const llvm::SaveAndRestore Outside(Active);
      for (auto [Index, Gets] : llvm::enumerate(Active)) {
        const LaneValue &Value = Values[Index];
        if (Value.isNumber()) {
          Gets = Value.Bits ? Gets : Reach::No;
          continue;
        }
        LostLanes |= Gets != Reach::No;
        Gets = std::min(Gets, MayPickOne || (Value.Kind == LaneValue::Known::Nothing && !Competes)
                                  ? Reach::No
                                  : Reach::ByData);
      }
      walk(Arm);
    };
    Follow(Holds, Choice.Then);
    if (!Choice.Else.empty())
      Follow(negation(Holds), Choice.Else);
    if (LostLanes && WithBarrier.contains(&Subject))
      Memory->barrier();
  }

  /// Of a loop that data ends, as one that fetches tasks, a first trip shows how the group uses its
  /// own memory. Nothing is held against what comes before or after it.
  void visitFirstTrip(const ir::Loop &Repeated) {
    const Column Counts = Evaluate(Repeated.End - Repeated.Begin);
    const llvm::SaveAndRestore Outside(Active);
    const llvm::SaveAndRestore InDoubt(InUncertainTrip, true);
    for (auto [Index, Gets] : llvm::enumerate(Active))
      if (Counts[Index].isNumber() && Counts[Index].Bits <= 0)
        Gets = Reach::No;
    Memory->barrier();
    beginTrip(Repeated, Evaluate(firstTrip(Repeated)),
              carriedValues(Repeated, /*OnFirstTrip=*/true));
    walk(Repeated.Body);
    Memory->barrier();
  }

  void visitLoop(const ir::Node &Subject, const ir::Loop &Repeated) {
    if (hasUnknownTrips(Repeated) && holdsGroupTogether(Repeated) && Nest.threads().HasGroups)
      return visitFirstTrip(Repeated);
    const bool HasBarrier = WithBarrier.contains(&Subject);
    const Column Counts = Evaluate(Repeated.End - Repeated.Begin),
                 Firsts = Evaluate(firstTrip(Repeated));
    const llvm::SaveAndRestore Outside(Active);
    int64_t Most = 0;
    bool Skipped = false;
    for (auto [Index, Gets] : llvm::enumerate(Active)) {
      if (Gets == Reach::No)
        continue;
      if (hasUnknownTrips(Repeated) || !Counts[Index].isNumber() || !Firsts[Index].isNumber()) {
        Skipped = true;
        Gets = Reach::No;
      } else {
        Most = std::max(Most, Counts[Index].Bits);
      }
    }
    if (Skipped && HasBarrier)
      Memory->barrier();

    auto RunTrip = [&](int64_t Trip, std::vector<Column> Carried) {
      Column Counter = Firsts;
      for (LaneValue &Value : Counter.Values)
        Value.Bits += Repeated.Descending ? -Trip : Trip;
      for (auto [Index, Gets] : llvm::enumerate(Active))
        if (Counts[Index].Bits <= Trip)
          Gets = Reach::No;
      beginTrip(Repeated, std::move(Counter), std::move(Carried));
      walk(Repeated.Body);
    };
    const bool Guessed = Most > GuessedTrips && isGuessed(Repeated);
    const bool Steps =
        llvm::any_of(Repeated.Carried, [](auto &Scalar) { return Scalar.First.has_value(); });
    const int64_t Run = std::min(Most, Guessed               ? GuessedTrips
                                       : HasBarrier && Steps ? TripsWithBarriers
                                                             : PlainTrips);
    for (int64_t Trip = 0; Trip < Run && !isSpent(); ++Trip)
      RunTrip(Trip, carriedValues(Repeated, Trip == 0));
    if (Run == Most)
      return;
    if (HasBarrier && Run < Most - (Guessed ? 0 : 1))
      Memory->barrier();
    if (!Guessed)
      RunTrip(Most - 1, {});
  }

  bool isGuessed(const ir::Loop &Repeated) {
    const auto [Entry, IsNew] = GuessedLoops.try_emplace(&Repeated);
    if (IsNew)
      Entry->second = !sizesIn(Sizes.apply(Repeated.End - Repeated.Begin)).empty();
    return Entry->second;
  }

  void visitAccess(const ir::Node &Subject) {
    const auto &Touch = *Subject.as<ir::Access>();
    const ir::Object *Target = Touch.At.Target;
    const auto Bytes = Evaluate.number(Touch.Bytes);
    if (!Bytes || *Bytes <= 0)
      return;
    const Column &Offsets = Evaluate(Touch.At.Offset);
    Accesses += Lanes.size();
    if (checksExtent(Touch) && !InUncertainTrip)
      checkExtent(Subject, Offsets, *Bytes);
    if (Target->AddressSpace == ir::Space::Group && !Touch.Atomic && !Touch.Bulk)
      checkBanks(Subject, Offsets, *Bytes);
    if (Out.MaySynchronise || !Written.contains(Target) || !Nest.isShared(Touch) ||
        Out.Races.contains(Target) ||
        ((GroupsMayWait || InUncertainTrip) && Target->AddressSpace != ir::Space::Group))
      return;

    // The value of a block is not kept.
    static const Column Unknown{{{0, LaneValue::Known::Nothing}}};
    const Column &Values = Touch.Write && !Touch.Bulk ? Evaluate(Touch.Value) : Unknown;
    llvm::SmallVector<const Column *, 2> Rows;
    for (const Expr &Row : Touch.At.Row)
      Rows.push_back(&Evaluate(Row));
    Memory->beginAccess(Subject, isUpdate(Touch));
    const bool LooksUp = Target->AddressSpace == ir::Space::Group &&
                         (!Touch.Write || Touch.Atomic) && Nest.isPickedByData(Touch.At.Offset);
    for (const unsigned Index : llvm::seq<unsigned>(Lanes.size())) {
      if (LooksUp && Active[Index] == Reach::Yes && !Offsets[Index].isNumber())
        if (auto Found = Memory->lookUp(Index, extentOf(*Target).value_or(INT64_MAX)))
          return void(Out.Races.insert({Target, std::move(*Found)}));
      if (Active[Index] == Reach::No || Wrapped[Index] || !Offsets[Index].isNumber() ||
          llvm::any_of(Rows, [&](const Column *Row) { return !(*Row)[Index].isNumber(); }))
        continue;
      llvm::hash_code Row{};
      for (const Column *Subscript : Rows)
        Row = llvm::hash_combine(Row, (*Subscript)[Index].Bits);
      if (Log) {
        log(Subject, Index, Row, Offsets[Index].Bits);
      } else if (auto Found = Memory->access(Index, Row, Offsets[Index].Bits, Values[Index],
                                             Active[Index] == Reach::Yes)) {
        Out.Races.insert({Target, std::move(*Found)});
        return;
      }
    }
  }

  void log(const ir::Node &Subject, unsigned Index, uint64_t Row, int64_t Offset) {
    /// More than this at one place show nothing new.
    constexpr size_t MostAtOnePlace = 8;
    const auto &Touch = *Subject.as<ir::Access>();
    auto &Known = (*Log)[{Touch.At.Target, Row, Offset}];
    if (Active[Index] != Reach::Yes || Touch.Atomic || Known.size() >= MostAtOnePlace)
      return;
    LoggedAccess &Made = Known.emplace_back(LoggedAccess{&Subject, Lanes[Index]});
    for (const auto [Own, First] : llvm::zip(Lanes[Index].Counters, Lanes.front().Counters))
      Made.Trips.push_back(Own - First);
  }

  /// Whether \p Touch is the store of `if (x[i] > *most) *most = x[i]`.
  bool keepsExtreme(const ir::Access &Touch) const {
    const ir::Access *Read = LastScalarRead.lookup(Touch.At.Target);
    return Touch.Write && Touch.Scalar && Read && Read->At.Offset == Touch.At.Offset &&
           Touch.Value.is(ExprKind::Load) && Read->Value.is(ExprKind::Symbol) &&
           Read->Value.loops() && contains(Tested, Read->Value) && contains(Tested, Touch.Value);
  }

  /// Access::Update is only set on arrays, and not on `*sum += x`.
  bool isUpdate(const ir::Access &Touch) {
    const ir::Access *&Read = LastScalarRead[Touch.At.Target];
    if (!Touch.Write && Touch.Scalar)
      Read = &Touch;
    if (!Touch.Write || Touch.Atomic)
      return false;
    return Touch.Update != ir::Op::None || keepsExtreme(Touch) ||
           (Read && Touch.Scalar && Read->At.Offset == Touch.At.Offset &&
            Read->Value != Touch.Value && Read->Value.loops() && Read->Value.is(ExprKind::Symbol) &&
            contains(Touch.Value, Read->Value));
  }

  /// Group memory that is declared without a size has what the launch asks for.
  std::optional<int64_t> extentOf(const ir::Object &Target) const {
    if (&Target == Nest.Section)
      return Nest.SectionEnd;
    if (Target.AddressSpace == ir::Space::Group && Target.Bytes == 0 && Nest.Region &&
        ir::dialectOf(Nest.Region->as<ir::Region>()->Mark->Model).LaunchSizesGroupMemory)
      return Sizes.apply(Nest.Region->as<ir::Region>()->GroupBytes).smallConstant();
    const auto Bytes = Target.Bytes ? Sizes.apply(*Target.Bytes).smallConstant() : std::nullopt;
    return Bytes > 0 ? Bytes : std::nullopt;
  }

  void checkExtent(const ir::Node &Subject, const Column &Offsets, int64_t Bytes) {
    const ir::Object *Target = Subject.as<ir::Access>()->At.Target;
    const auto Extent = extentOf(*Target);
    if (!Extent || Evaluate.hasGuessed() || Out.Overruns.contains(Target))
      return;
    for (const size_t Index : llvm::reverse(llvm::seq(Lanes.size())))
      if (Active[Index] == Reach::Yes && !Wrapped[Index] && Offsets[Index].isNumber() &&
          Offsets[Index].Bits > *Extent - Bytes)
        return void(Out.Overruns.insert({Target, {&Subject, Offsets[Index].Bits, *Extent}}));
  }

  /// Lanes that touch the same word are served together, and different words of one bank in turn.
  void checkBanks(const ir::Node &Subject, const Column &Offsets, int64_t Bytes) {
    if (Device.WarpSize <= 0 || Device.BankBytes <= 0 || !SeenInGroupMemory.insert(&Subject).second)
      return;
    llvm::SmallDenseSet<int64_t, 32> Words;
    llvm::SmallVector<int64_t, 64> ByBank(Device.WarpSize);
    for (const auto &[Index, Thread] : llvm::enumerate(Lanes)) {
      if (Thread.Group != 0 || Thread.InGroup >= Device.WarpSize)
        break;
      const int64_t Word = Offsets[Index].Bits / Device.BankBytes;
      if (Active[Index] != Reach::No && Offsets[Index].isNumber() && Words.insert(Word).second)
        ++ByBank[llvm::mod(Word, Device.WarpSize)];
    }
    const int64_t Ways = std::ranges::max(ByBank) / llvm::divideCeilSigned(Bytes, Device.BankBytes);
    const ir::Object *Target = Subject.as<ir::Access>()->At.Target;
    if (Ways >= HarmfulWays && Ways > Out.BankConflicts.lookup(Target).Ways &&
        sizesIn(Sizes.apply(Subject.as<ir::Access>()->At.Offset)).empty())
      Out.BankConflicts[Target] = {&Subject, Ways};
  }

  const ThreadNest &Nest;
  const Bindings &Sizes;
  const Scenario Guess;
  const DeviceLimits &Device;
  LaneEvaluator &Evaluate;
  AccessLog *Log;

  llvm::DenseSet<const ir::Object *> Written; ///< And shared.
  NodeSet Relevant, WithBarrier, SeenInGroupMemory;
  llvm::DenseMap<const ir::Loop *, bool> GuessedLoops;
  llvm::DenseMap<const ir::Object *, const ir::Access *> LastScalarRead;
  Expr Tested = 1; ///< The condition of the innermost branch.
  std::vector<Lane> Lanes;
  std::vector<Reach> Active;
  llvm::SmallVector<bool, 0> Wrapped;
  std::optional<ShadowMemory> Memory;
  uint64_t Accesses = 0;
  bool GroupsMayWait = false, InUncertainTrip = false;
  ThreadTrace Out;
};

} // namespace

ThreadTrace traceThreads(const ThreadNest &Nest, const Bindings &Sizes, Scenario Guess,
                         const DeviceLimits &Device) {
  LaneEvaluator Evaluate(Sizes, Guess);
  return Tracer(Nest, Sizes, Guess, Device, Evaluate).run();
}

llvm::MapVector<const ir::Object *, Race> traceHandover(const ThreadNest &Earlier,
                                                        const ThreadNest &Later,
                                                        const Bindings &Sizes, Scenario Guess) {
  // One evaluator guesses each size once, for both loops.
  LaneEvaluator Evaluate(Sizes, Guess);
  const DeviceLimits AnyDevice;
  AccessLog Before, After;
  llvm::MapVector<const ir::Object *, Race> Races;
  if (Tracer(Earlier, Sizes, Guess, AnyDevice, Evaluate, &Before).run().MaySynchronise ||
      Tracer(Later, Sizes, Guess, AnyDevice, Evaluate, &After).run().MaySynchronise)
    return Races;
  auto Writes = [](const LoggedAccess &Made) { return Made.Access->as<ir::Access>()->Write; };
  for (const auto &[Place, Seconds] : After)
    for (const LoggedAccess &First : Before.lookup(Place))
      for (const LoggedAccess &Second : Seconds)
        if (Writes(First) != Writes(Second) && First.Trips != Second.Trips)
          Races.insert(
              {std::get<0>(Place),
               {First.Access, Second.Access, First.Thread, Second.Thread, std::get<2>(Place)}});
  return Races;
}

} // namespace offload::residency
