//===- Threads.cpp - Faults among the threads of one loop or kernel -------===//

#include "analyzer/residency/threads/Threads.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/polyhedral/Conflicts.h"
#include "analyzer/residency/threads/Collisions.h"
#include "analyzer/residency/threads/Records.h"
#include "analyzer/residency/threads/Trace.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace offload::residency {
namespace {

/// A launch that is inlined at many calls is looked at in this many of them.
constexpr unsigned MostLooks = 3;
/// A loop is held against this many of those before it that end without a barrier.
constexpr size_t MostEarlierLoops = 4;
/// A partial warp matters if it idles this share of the group's lanes, in at least this many
/// groups.
constexpr double IdleShare = 0.25;
constexpr int64_t ManyGroups = 64;

const ir::Access &accessOf(const ir::Node *Subject) { return *Subject->as<ir::Access>(); }

std::string elementAt(const ir::Object &Target, int64_t Offset) {
  return Target.ElementBytes ? llvm::formatv("element {0}", Offset / Target.ElementBytes).str()
                             : "it";
}

llvm::StringRef reductionSign(ir::Op Opcode) {
  using enum ir::Op;
  static constexpr std::pair<ir::Op, llvm::StringLiteral> Signs[] = {
      {Add, "+"},   {Subtract, "+"}, {Multiply, "*"}, {Min, "min"},
      {Max, "max"}, {BitAnd, "&"},   {BitOr, "|"},    {BitXor, "^"}};
  for (const auto &[Known, Sign] : Signs)
    if (Known == Opcode)
      return Sign;
  return {};
}

class NestChecker {
public:
  NestChecker(polyhedral::Context &Ctx, const ThreadNest &Nest, const DeviceLimits &Device,
              bool MayRaiseLimits, Findings &Out)
      : Ctx(Ctx), Nest(Nest), Threads(Nest.threads()), Device(Device),
        MayRaiseLimits(MayRaiseLimits), Out(Out) {}

  void run() {
    if (Threads.HasGroups && !checkLaunch())
      return;
    for (const ir::Concurrency::SharedScalar &Shared : Threads.SharedScalars)
      checkScalar(Shared);

    const ThreadTrace Large = traceThreads(Nest, Ctx.sizes(), Scenario::Large, Device);
    for (const auto &[Target, Found] : Large.Races)
      if ((!Large.GuessedSizes || holdsAtOtherSizes(*Target, Found)) &&
          !meetsOnlyInUnusedMembers(Nest.body(), *Found.First, *Found.Second))
        report(*Target, Found);
    if (!Large.MaySynchronise)
      for (const Collision &Found : findCollisions(Ctx, Nest))
        report(Found);
    if (Large.Races.empty() && !Large.MaySynchronise && !Large.GuessedSizes && !Threads.HasGroups)
      checkDistantTrips();
    for (const auto &[Target, Found] : Large.Overruns)
      report(*Target, Found);
    for (const auto &[Target, Found] : Large.BankConflicts)
      add(FindingId::BankConflict, Found.Access->Where, Target->Name,
          llvm::formatv("{0} lanes of a warp queue on one bank of {1}: pad its rows by one element",
                        Found.Ways, quoted(Target->Name)));
  }

  /// The same threads have run \p Earlier, and have not waited for each other since.
  void checkAfter(const ThreadNest &Earlier) {
    if (Earlier.Loops.size() != Nest.Loops.size())
      return;
    const auto Large = traceHandover(Earlier, Nest, Ctx.sizes(), Scenario::Large);
    if (Large.empty())
      return;
    // With all sizes bound, the scenarios are the same.
    const auto Small = traceHandover(Earlier, Nest, Ctx.sizes(), Scenario::Stencil);
    for (const auto &[Target, Found] : Large)
      if (Small.contains(Target))
        add(FindingId::DataRace, place(), Target->Name,
            llvm::formatv("this loop {0} elements of {1} that other threads may still {2} in the "
                          "loop before: no barrier stands between the two",
                          verbOf(Found.Second), quoted(Target->Name),
                          accessOf(Found.First).Write ? "write" : "read"))
            .Notes = notesOn(*Target, Found);
  }

private:
  /// The directive or the launch.
  Location place() const {
    const bool IsOwn =
        Nest.Region && (Threads.HasGroups ||
                        ir::outermostLoop(*Nest.Region->as<ir::Region>()) == Nest.Path.back());
    return IsOwn ? placeOf(*Nest.Region->as<ir::Region>()) : Nest.Path.back()->Where;
  }

  Finding &add(FindingId Id, const Location &Where, std::string Subject, std::string Message) {
    return Out.emplace_back(Finding{.Id = Id,
                                    .Where = Where,
                                    .Subject = std::move(Subject),
                                    .Message = std::move(Message),
                                    .Path = Nest.Path});
  }

  std::optional<int64_t> product(llvm::function_ref<Expr(const ir::Loop &)> Factor) const {
    Expr All = 1;
    for (const ir::Loop *Along : Nest.Loops)
      All *= Factor(*Along);
    return Ctx.sizes().apply(All).smallConstant();
  }
  std::optional<int64_t> groupSize() const {
    return product([](const ir::Loop &Along) { return Along.GroupSize.value_or(1); });
  }

  bool isSameInEachThread(const Expr &Offset) const {
    bool Same = !Offset.hasData() && sizesIn(Offset).empty() &&
                !(Offset.loops() & ~loopsFrom(Nest.Loops.back()->Depth + 1));
    ir::walk(Nest.body(), [&](ir::Path At) {
      if (const auto *Repeated = At.back()->as<ir::Loop>();
          Repeated && contains(Offset, Repeated->Counter))
        Same &= Repeated->Begin.constant() && Repeated->End.constant();
      return Same;
    });
    return Same;
  }

  /// Whether a race that guessed sizes show rests on no guess.
  bool holdsAtOtherSizes(const ir::Object &Target, const Race &Found) {
    const Expr &First = accessOf(Found.First).At.Offset, &Second = accessOf(Found.Second).At.Offset;
    // Group memory is laid out for the group's size, whatever the problem's.
    if ((Target.AddressSpace == ir::Space::Group && groupSize()) ||
        (First.constant() && Second.constant() && accessOf(Found.Second).At.Row.empty()))
      return true;
    // A scratch array has its subscripts from loops that each thread runs by itself.
    if (Target.Kind == ir::Object::Storage::Local && Target.Bytes && Target.Bytes->constant() &&
        isSameInEachThread(First) && isSameInEachThread(Second))
      return true;
    auto ShowsIn = [&](Scenario Guess) {
      const auto [Traced, IsNew] = Traces.try_emplace(Guess);
      if (IsNew)
        Traced->second = traceThreads(Nest, Ctx.sizes(), Guess, Device);
      return Traced->second.Races.contains(&Target);
    };
    return ShowsIn(Scenario::Small) ||
           (First != Second && !(First - Second).loops() && ShowsIn(Scenario::Stencil));
  }

  int64_t groupBytes() const {
    llvm::DenseSet<const ir::Object *> Used;
    ir::walk(Nest.body(), [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      if (Touch && Touch->At.Target->AddressSpace == ir::Space::Group && Touch->At.Target->Bytes)
        Used.insert(Touch->At.Target);
      return true;
    });
    auto NumberOf = [&](const Expr &Bytes) {
      return Ctx.sizes().apply(Bytes).smallConstant().value_or(0);
    };
    // A variable that is inlined twice, or that names the dynamic memory, takes no more room.
    int64_t Largest = NumberOf(Nest.Region->as<ir::Region>()->GroupBytes);
    for (const ir::Object *Target : Used)
      Largest = std::max(Largest, NumberOf(*Target->Bytes));
    return Largest;
  }

  /// Whether the kernel's own test of its bounds would let a first thread work.
  bool hasWorkForFirstThread() const {
    const auto Test = llvm::find_if(Nest.body(), [](const ir::Node &Step) {
      return Step.as<ir::Branch>() && Step.as<ir::Branch>()->Condition.loops();
    });
    if (Test == Nest.body().end() || Test->as<ir::Branch>()->Then.empty())
      return false;
    Expr Holds = isTrue(Test->as<ir::Branch>()->Condition);
    for (const ir::Loop *Along : Nest.Loops)
      Holds = substitute(Holds, Along->Counter, Along->Begin);
    return Ctx.sizes().apply(Holds) == 1;
  }

  /// The limits that a programming model sets on every device. Empty if the launch keeps them.
  std::string whyRuntimeRefuses() const {
    const auto &Kernel = *Nest.Region->as<ir::Region>();
    const ir::Dialect &Rules = ir::dialectOf(Kernel.Mark->Model);
    auto Exceeds = [](int64_t Count, int64_t Limit) { return Limit > 0 && Count > Limit; };
    auto NumberOf = [&](const Expr &Value) {
      return Ctx.sizes().apply(Value).smallConstant().value_or(0);
    };
    for (const ir::Loop *Along : Nest.Loops) {
      const int64_t Threads = NumberOf(Along->End - Along->Begin),
                    Size = NumberOf(Along->GroupSize.value_or(0));
      if (Size > 0 && Ctx.sizes().apply(Along->End - Along->Begin) == 0 && hasWorkForFirstThread())
        return "the grid has no groups, although the kernel has work: round the division up";
      if (Size <= 0 || Threads <= 0)
        continue;
      if (Rules.NeedsWholeGroups && Threads % Size != 0)
        return llvm::formatv("a range of {0} is no multiple of its group's {1}: round it up",
                             Threads, Size);
      if (Along != Nest.Loops.back() && Exceeds(Threads / Size, Rules.MostOuterGroups))
        return llvm::formatv("a grid of {0} groups in y or z is more than the {1} that {2} allows",
                             Threads / Size, Rules.MostOuterGroups, Rules.Title);
      // A dimension of one thread leaves no loop, so z is only known among three.
      if (Nest.Loops.size() == 3 && Along == Nest.Loops.front() && Exceeds(Size, Rules.MostDepth))
        return llvm::formatv("a group of {0} threads in z is more than the {1} that {2} allows",
                             Size, Rules.MostDepth, Rules.Title);
    }
    if (const int64_t Bytes = NumberOf(Kernel.GroupBytes);
        Exceeds(Bytes, Rules.DefaultGroupBytes) && !MayRaiseLimits)
      return llvm::formatv("a group asks for {0} bytes of group memory, and gets at most {1} until "
                           "{2} allows more",
                           Bytes, Rules.DefaultGroupBytes, Rules.RaisesLimits);
    return "";
  }

  /// False if the kernel does not run at all.
  bool checkLaunch() {
    const auto Size = groupSize();
    // A directive's counts are limits, which the runtime lowers to what the device has.
    if (!Nest.Region || Threads.Redundant)
      return true;
    if (Size > MostGroupSize) {
      add(FindingId::InvalidLaunch, place(), "group size",
          llvm::formatv("a group of {0} threads is more than the {1} that a device allows", *Size,
                        MostGroupSize));
      return false;
    }
    if (Threads.MostInGroup > 0 && Size > Threads.MostInGroup) {
      add(FindingId::InvalidLaunch, place(), "group size",
          llvm::formatv("a group of {0} threads is more than the {1} of the kernel's launch bounds",
                        *Size, Threads.MostInGroup));
      return false;
    }
    if (const int64_t Bytes = groupBytes(); Device.GroupBytes > 0 && Bytes > Device.GroupBytes) {
      add(FindingId::InvalidLaunch, place(), "group memory",
          llvm::formatv("a group needs {0} bytes of group memory, and {1} allows {2}", Bytes,
                        Device.Name, Device.GroupBytes));
      return false;
    }
    if (std::string Why = whyRuntimeRefuses(); !Why.empty()) {
      add(FindingId::InvalidLaunch, place(), "shape", std::move(Why));
      return false;
    }
    if (Size.value_or(0) <= 0 || Device.WarpSize <= 0)
      return true;
    const int64_t Lanes = llvm::alignTo(*Size, Device.WarpSize), Idle = Lanes - *Size;
    const auto All = product([](const ir::Loop &Along) { return Along.End - Along.Begin; });
    if (static_cast<double>(Idle) >= IdleShare * static_cast<double>(Lanes) &&
        (!All || *All / *Size >= ManyGroups))
      add(FindingId::PartialWarp, place(), "group size",
          llvm::formatv("a group of {0} takes {1} lanes and leaves {2} of them idle: make it a "
                        "multiple of {3}",
                        *Size, Lanes, Idle, Device.WarpSize));
    return true;
  }

  void checkScalar(const ir::Concurrency::SharedScalar &Shared) {
    const ir::Loop &Outer = *Nest.Loops.front();
    const auto Scalar = llvm::find_if(
        Outer.Carried, [&](const ir::CarriedScalar &Known) { return Known.Name == Shared.Name; });
    if (Scalar == Outer.Carried.end() ||
        product([](const ir::Loop &Along) { return Along.End - Along.Begin; }).value_or(2) < 2 ||
        (Shared.AssignedOnce && !(Scalar->Next.loops() & loopsFrom(Outer.Depth))))
      return;
    const std::string Name = quoted(Shared.Name);
    const llvm::StringRef Sign =
        Scalar->Kind == ir::CarriedKind::Reduction ? reductionSign(Scalar->Reduces) : "";
    const bool IsTemporary = Scalar->Kind == ir::CarriedKind::Private;
    Finding &Defect =
        add(FindingId::DataRace, place(), Shared.Name,
            !Sign.empty() ? "all threads accumulate into " + Name + ", with no reduction"
            : IsTemporary ? "all threads share the temporary " + Name
                          : "all threads read and write the one variable " + Name);
    Defect.Notes = {{Shared.Written, "one thread writes it here"}};
    if (Scalar->Read)
      Defect.Notes.push_back({Scalar->Read, "another reads it here at the same time"});
    std::string Clause;
    if (!Sign.empty() && (Scalar->Ty.isInteger() || Scalar->Ty.Kind == ir::TypeKind::Float))
      Clause = ("reduction(" + Sign + ": " + Shared.Name + ")").str();
    else if (IsTemporary && !Scalar->LiveAfter)
      Clause = "private(" + Shared.Name + ")";
    if (!Clause.empty() && Threads.DirectiveEnd && !Threads.DirectiveEnd.InMacro)
      Defect.Fix = Repair{"add " + Clause, {{Threads.DirectiveEnd, " " + Clause}}};
  }

  std::string memberNoun() const {
    return Nest.Region && isKernel(*Nest.Region) ? "team" : "thread";
  }

  std::string nameOf(const Lane &Thread) const {
    if (Threads.HasGroups)
      return llvm::formatv("thread {0}{1}", Thread.InGroup,
                           Thread.Group ? " of another group" : "");
    const std::string Counters =
        llvm::formatv("{0}", llvm::make_range(Thread.Counters.begin(), Thread.Counters.end()));
    return (Threads.Redundant ? memberNoun() + " " : "iteration ") +
           (Thread.Counters.size() > 1 ? "(" + Counters + ")" : Counters);
  }

  Finding &addRace(const ir::Object &Target, const ir::Node *First, const ir::Node *Second,
                   bool BarrierHelps) {
    const std::string Name = quoted(Target.Name);
    std::string Message;
    if (Threads.Redundant && !Threads.HasGroups &&
        !(accessOf(First).At.Offset.loops() & loopBit(Nest.Loops.front()->Depth)))
      Message = "every " + memberNoun() +
                " runs the whole region, so all of them write the same elements of " + Name;
    else if ((accessOf(First).Update != ir::Op::None && accessOf(Second).Update != ir::Op::None) ||
             (!accessOf(First).Write && First->Where.Line == Second->Where.Line &&
              accessOf(First).At.Offset == accessOf(Second).At.Offset))
      Message = "threads update one element of " + Name + " at once, with no atomic operation";
    else if (accessOf(First).Write && accessOf(Second).Write && !BarrierHelps)
      Message = "threads write to one element of " + Name + " at once";
    else if (BarrierHelps)
      Message =
          "one thread writes an element of " + Name + " that another uses, with no barrier between";
    else
      Message = "one thread reads an element of " + Name +
                " while another writes it: write to a second array";
    return add(FindingId::DataRace, Threads.HasGroups ? Second->Where : place(), Target.Name,
               Message);
  }

  static const char *verbOf(const ir::Node *Subject) {
    const ir::Access &Touch = accessOf(Subject);
    return Touch.Update != ir::Op::None ? "updates" : Touch.Write ? "writes" : "reads";
  }

  std::vector<Remark> notesOn(const ir::Object &Target, const Race &Found) const {
    return {
        {Found.First->Where, llvm::formatv("{0} {1} {2} here", nameOf(Found.FirstThread),
                                           verbOf(Found.First), elementAt(Target, Found.Offset))},
        {Found.Second->Where,
         llvm::formatv("{0} {1} it here", nameOf(Found.SecondThread), verbOf(Found.Second))}};
  }

  void report(const ir::Object &Target, const Race &Found) {
    const bool BarrierHelps = Threads.HasGroups && Found.First != Found.Second &&
                              Found.FirstThread.Group == Found.SecondThread.Group;
    Finding &Defect = addRace(Target, Found.First, Found.Second, BarrierHelps);
    Defect.Notes = notesOn(Target, Found);
    if (Threads.HasGroups)
      Defect.Notes.push_back({place(), "the threads are launched here"});
  }

  /// The sample holds only trips near the ends of each loop. Dependence analysis covers the rest.
  void checkDistantTrips() {
    std::vector<const ir::Node *> At = Nest.Path;
    for (const ir::Loop *Along : Nest.Loops) {
      if (Along != Nest.Loops.front())
        At.push_back(&*llvm::find_if(At.back()->as<ir::Loop>()->Body, [&](const ir::Node &Child) {
          return Child.as<ir::Loop>() == Along;
        }));
      for (const auto &[First, Second] : polyhedral::findCertainConflicts(
               Ctx, At, [&](const ir::Access &Touch) { return Nest.isShared(Touch); }))
        addRace(*accessOf(First).At.Target, First, Second, /*BarrierHelps=*/false).Notes = {
            {First->Where, llvm::formatv("one iteration {0} it here", verbOf(First))},
            {Second->Where, llvm::formatv("a later one {0} it here", verbOf(Second))}};
    }
  }

  void report(const Collision &Found) {
    const ir::Object &Target = *accessOf(Found.Update).At.Target;
    addRace(Target, Found.Update, Found.Update, /*BarrierHelps=*/false).Notes = {
        {Found.Update->Where, llvm::formatv("data picks one of {0} elements here, which is too few "
                                            "for each thread to have its own",
                                            Found.Places)}};
  }

  void report(const ir::Object &Target, const Overrun &Found) {
    const int64_t Element = std::max<int64_t>(Target.ElementBytes, 1);
    add(FindingId::SectionTooSmall, place(), Target.Name,
        llvm::formatv("a thread {0} {1} {2} of {3}, which has only {4}", verbOf(Found.Access),
                      Element > 1 ? "element" : "byte", Found.Offset / Element, quoted(Target.Name),
                      Found.Extent / Element))
        .Notes = {{Found.Access->Where, "it is used here"},
                  {Target.Declared, "it is allocated here"}};
  }

  polyhedral::Context &Ctx;
  const ThreadNest &Nest;
  const ir::Concurrency &Threads;
  const DeviceLimits &Device;
  const bool MayRaiseLimits; ///< The program may have changed what a kernel can ask for.
  Findings &Out;
  std::map<Scenario, ThreadTrace> Traces;
};

/// Whether \p At ends at the outermost loop of a launch or of a directive.
bool beginsNest(ir::Path At) {
  const auto *Repeated = At.back()->as<ir::Loop>();
  return Repeated && Repeated->Threads && llvm::none_of(At.drop_back(), [&](const ir::Node *Outer) {
           return Outer->as<ir::Loop>() && Outer->as<ir::Loop>()->Threads == Repeated->Threads;
         });
}

/// Whether threads in \p Kernel step one variable together. The tree has the values of a serial
/// run for it, which no real run need have.
bool racesForScalar(const ir::Block &Kernel) {
  bool Found = false;
  ir::walk(Kernel, [&](ir::Path At) {
    if (const auto *Repeated = At.back()->as<ir::Loop>(); Repeated && Repeated->DeclaredParallel)
      Found |= llvm::any_of(Repeated->Carried, [&](const ir::CarriedScalar &Scalar) {
        return Scalar.Kind == ir::CarriedKind::Recurrence ||
               (Scalar.Kind == ir::CarriedKind::Induction &&
                Scalar.Name != Repeated->Counter.symbol()->Name);
      });
    return !Found;
  });
  return Found;
}

/// Whether \p Later comes after \p Earlier in one run of their block. Each may be wrapped in a
/// region, or in the test that picks who runs it.
bool followsInBlock(const ThreadNest &Earlier, const ThreadNest &Later) {
  constexpr ptrdiff_t LoopAndWrapper = 2;
  const auto [Own, Other] = std::ranges::mismatch(Earlier.Path, Later.Path);
  return Earlier.Path.back()->Where.Begin < Later.Path.back()->Where.Begin &&
         Earlier.Path.end() - Own <= LoopAndWrapper && Later.Path.end() - Other <= LoopAndWrapper;
}

} // namespace

bool hasConcurrentLoops(const ir::EffectTree &Tree) {
  bool Found = false;
  ir::walk(Tree.Body, [&](ir::Path At) { return !(Found = Found || beginsNest(At)); });
  return Found;
}

std::optional<int64_t> findAccessPast(ir::Path Kernel, const ir::Object &Target, int64_t Bytes,
                                      const Bindings &Sizes) {
  if (racesForScalar(Kernel.back()->as<ir::Region>()->Body))
    return std::nullopt;
  const llvm::DenseSet<const ir::Object *> NoVariables;
  std::optional<int64_t> End;
  ir::walk(Kernel.back()->as<ir::Region>()->Body, [&](ir::Path Inside) {
    if (End || !beginsNest(Inside))
      return !End && Inside.back()->as<ir::Region>();
    ThreadNest Nest(llvm::to_vector(llvm::concat<const ir::Node *const>(Kernel, Inside)));
    Nest.Mapped = &NoVariables;
    Nest.Section = &Target;
    Nest.SectionEnd = Bytes;
    for (const auto &[Array, Found] : traceThreads(Nest, Sizes, Scenario::Large, {}).Overruns)
      End = Found.Offset + Sizes.apply(accessOf(Found.Access).Bytes).smallConstant().value_or(1);
    return false;
  });
  return End;
}

Findings findThreadFaults(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                          const DeviceLimits &Device) {
  Findings Raised;
  llvm::DenseSet<const ir::Object *> Mapped;
  llvm::DenseMap<std::pair<const ir::Concurrency *, unsigned>, unsigned> Looks;
  // Neighbouring loops with no barrier between them have one Concurrency.
  llvm::DenseMap<const ir::Concurrency *, std::vector<ThreadNest>> Phases;
  bool MayRaiseLimits = !Tree.IsMain;
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *Skipped = At.back()->as<ir::Opaque>())
      MayRaiseLimits |= mayUseDevice(*Skipped) || ir::raisesLimits(Skipped->Reason);
    if (const auto *Asked = At.back()->as<ir::Map>(); Asked && !Asked->Request->Private)
      Mapped.insert(Asked->At.Target);
    if (!beginsNest(At))
      return true;
    unsigned &Count = Looks[{At.back()->as<ir::Loop>()->Threads, At.back()->Where.Begin}];
    if (Count >= MostLooks || !runsWithSomeOptions(At, Ctx.sizes()))
      return true;
    ++Count;
    ThreadNest Nest(At);
    Nest.Mapped = &Mapped;
    NestChecker Checker(Ctx, Nest, Device, MayRaiseLimits, Raised);
    Checker.run();
    std::vector<ThreadNest> &Phase = Phases[&Nest.threads()];
    if (!Phase.empty() && !followsInBlock(Phase.back(), Nest))
      Phase.clear();
    for (const ThreadNest &Earlier : llvm::ArrayRef(Phase).take_back(MostEarlierLoops))
      Checker.checkAfter(Earlier);
    Phase.push_back(std::move(Nest));
    return true;
  });
  Findings Distinct;
  for (Finding &Found : Raised)
    addOnce(Distinct, std::move(Found));
  return Distinct;
}

} // namespace offload::residency
