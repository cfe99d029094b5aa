//===- Needed.cpp - The bytes that an ideal program would copy ------------===//

#include "analyzer/residency/Needed.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

using enum Event::Kind;
using polyhedral::ByteSet;

/// A set that is changed many times. Questions about it would get ever slower, so it is kept as a
/// plain section where it is one, and else loses detail beyond a few steps.
class RunningSet {
public:
  explicit RunningSet(Inquiry &Ask) : Ask(Ask) {}
  const ByteSet &all() const { return All; }
  bool isKnownToHold(const ByteSet &Part) const {
    return !Part.root() ||
           llvm::any_of(Held, [&](const ByteSet &Each) { return Each.isSameAs(Part); });
  }

  void reset(const ByteSet &To = {}) {
    All = To;
    Held = {To};
    Steps = 0;
  }
  void add(const Event &Cause, const ByteSet &Part) {
    if (isKnownToHold(Part))
      return;
    Held.push_back(Part);
    change(Cause, All | Part);
  }
  void remove(const Event &Cause, const ByteSet &Part) {
    if (!All.root() || !Part.root())
      return;
    Held.clear();
    Ask.covers(Part, All) ? reset() : change(Cause, All - Part);
  }

private:
  static constexpr unsigned MostSteps = 5;

  void change(const Event &Cause, const ByteSet &To) {
    All = To;
    if (++Steps < 2)
      return;
    const auto Hull = polyhedral::hullOf(Ask.In, All);
    const ByteSet Around =
        Hull ? ByteSet::interval({Cause.Target, {}, Hull->Begin}, Hull->End - Hull->Begin)
             : ByteSet::whole(*Cause.Target);
    const bool Fills =
        Hull && Cause.Target->Is != ir::Object::Storage::Rows && Ask.covers(All, Around);
    if (!Fills && Steps < MostSteps)
      return;
    All = Fills ? Around
                : Around.perhaps({Cause.node().Where, "too many different parts of '" +
                                                          Cause.Target->Name + "' are used"});
    Steps = 1;
  }

  Inquiry &Ask;
  ByteSet All;
  std::vector<ByteSet> Held; ///< Added since anything was last removed.
  unsigned Steps = 0;
};

/// Whether the sizes rule \p Each out.
bool isLeftOut(const Event &Each) {
  for (const Guard *If = Each.If; If; If = If->Outer)
    if (If->Is == Guard::Odds::Unlikely && !If->GuessesFlag)
      return true;
  return false;
}

bool mayFail(const Guard *Wanted, const Guard *Given) {
  for (const Guard *If = Wanted; If; If = If->Outer)
    if (const Guard Alone{.Condition = If->Condition, .On = If->On};
        If->GuessesFlag && chanceOf(&Alone, Given) != Chance::Certain)
      return true;
  return chanceOf(Wanted, Given) < Chance::Likely;
}

/// Whether \p Wanted holds on the very trips that it has the numbers of, as t % 10 == 0 does on 0.
bool holdsOnItsTrips(const Guard *Wanted, const Guard *Given) {
  for (; Wanted; Wanted = Wanted->Outer) {
    Guard Alone = *Wanted;
    Alone.Outer = nullptr;
    const Trip *On = Alone.On;
    if (mayFail(&Alone, Given) && (!On || substitute(Alone.Condition, On->loop().Counter,
                                                     counterOn(On->loop(), On->Number)) != 1))
      return false;
  }
  return true;
}

/// The side whose use \p Each is, or stands for if it is a copy call.
std::optional<Side> userOf(const Event &Each) {
  if (Each.Cause && !Each.Cause->Request)
    return Each.Cause->WithinDevice ? Side::Device : Side::Host;
  return Each.Is == Use ? std::optional(Each.On) : std::nullopt;
}

bool isOnDevice(const Event &Each) { return userOf(Each) == Side::Device; }

/// The innermost guard that holds whenever the device uses the array in \p Events.
const Guard *sharedGuard(llvm::ArrayRef<Event> Events) {
  const Guard *Shared = llvm::find_if(Events, isOnDevice)->If;
  for (const Event &Each : llvm::make_filter_range(Events, isOnDevice))
    while (mayFail(Shared, Each.If))
      Shared = Shared->Outer;
  return Shared;
}

class IdealCopies {
public:
  IdealCopies(Inquiry &Ask, const Timeline::Span &Call, llvm::ArrayRef<Event> Events,
              bool UsedLater)
      : Ask(Ask), Call(Call), Events(Events), Target(*Events.front().Target), UsedLater(UsedLater),
        Given(sharedGuard(Events)), Moved{.Target = &Target}, Current(Ask), Newer(Ask),
        Fetched(Ask) {}

  ArrayTraffic follow() {
    for (const Event &Each : Events)
      if (!Ask.isSpent() && !isLeftOut(Each) && chanceOf(Each.If, Call.If) != Chance::Never)
        visit(Each);
    if (LastWrite)
      moveOnce(*LastWrite, wantedAtEnd(), Side::Host);
    return Moved;
  }

private:
  ByteSet wantedAtEnd() const {
    const bool Outlives = !MadeHere || Target.Escapes || UsedLater;
    return Outlives ? Newer.all() : Newer.all() & Fetched.all();
  }

  void visit(const Event &Each) {
    const Effect Does = effectOf(Each);
    if (Each.Is == Unfollowed)
      Skipped = Each.node().Where;
    else if (Each.is(Use, Side::Device))
      useOnDevice(Each, Does);
    else if (Each.is(Use, Side::Host))
      useOnHost(Each, Does.Reads, Does.Writes);
    else if (!Each.Cause)
      allocateOrFree(Each);
    else if (Each.Cause->WithinDevice)
      useOnDevice(Each, Does);
    else if (Each.is(Send, Side::Device))
      download(Each, Does.Reads);
    else if (Each.is(Receive, Side::Device) && !Each.Cause->Request)
      upload(Each, Does.Writes);
  }

  const Effect &setsOf(const Event &Each) const {
    return isWithin(Call.During, Each.VariesWith) ? Each.Does : Each.Overall;
  }

  Effect effectOf(const Event &Each) const {
    Effect Does = setsOf(Each);
    Does.Writes = ifItRuns(Each, Does.Writes);
    return Does;
  }

  bool mayNotRun(const Event &Each) const { return mayFail(Each.If, Given); }
  static Remark doubtAbout(const Event &Each) { return {Each.node().Where, "this may not run"}; }
  ByteSet ifItRuns(const Event &Each, const ByteSet &Part) const {
    return mayNotRun(Each) ? Part.perhaps(doubtAbout(Each)) : Part;
  }

  /// Whether \p Each stands for one execution, and no later trip takes from side \p To what it
  /// left.
  bool lasts(const Event &Each, Side To) const {
    const ir::Node *Outermost = nullptr;
    for (const Trip *Inside = Each.During; Inside != Call.During; Inside = Inside->Outer) {
      if (!Inside->isEarly())
        return false;
      Outermost = Inside->Loop;
    }
    return !Outermost || std::none_of(&Each + 1, Events.end(), [&](const Event &Next) {
      return userOf(Next) == opposite(To) && Next.Does.Writes.root() &&
             llvm::is_contained(Next.Path, Outermost);
    });
  }

  /// What the next use on side \p To reads. Nothing if there is none before the other side writes.
  std::optional<ByteSet> wantedNext(const Event &After, Side To) const {
    for (const Event &Next : llvm::make_range(&After + 1, Events.end())) {
      if (!userOf(Next) || isLeftOut(Next))
        continue;
      if (userOf(Next) == To)
        return Next.Cause || Next.OnlyScalars ? ByteSet() : ifItRuns(Next, setsOf(Next).Reads);
      if (Next.Does.Writes.root())
        return std::nullopt;
    }
    return To == Side::Host && wantedAtEnd().root() ? std::optional(wantedAtEnd()) : std::nullopt;
  }

  /// Moves \p Missing, which is part of \p Reads, and returns what is then on side \p To.
  ///
  /// After a use that may not run, each later one may have to move the bytes again. Moving them
  /// once, whether it runs or not, is a closer bound, and exact if the next use needs them anyway.
  ByteSet bring(const Event &Each, const ByteSet &Reads, const ByteSet &Missing, Side To) {
    const bool OnceWillDo = Missing.root() && mayNotRun(Each) && lasts(Each, To);
    const auto Wanted = OnceWillDo ? wantedNext(Each, To) : std::nullopt;
    if (!Wanted) {
      move(Each, Missing, To);
      return ifItRuns(Each, Reads.possible());
    }
    const bool Anyway = holdsOnItsTrips(Each.If, Given) || Ask.isEmpty(Missing - *Wanted);
    moveOnce(Each, Anyway ? Missing : Missing.perhaps(doubtAbout(Each)), To);
    return Reads.possible();
  }

  void useOnDevice(const Event &Each, const Effect &Does) {
    // A scalar's value travels as an argument.
    if (Each.OnlyScalars)
      Current.add(Each, Does.Reads.possible());
    else if (!Current.isKnownToHold(Does.Reads.possible()))
      Current.add(Each, bring(Each, Does.Reads, Does.Reads - Current.all(), Side::Device));
    const bool SetsUp =
        mayNotRun(Each) && holdsOnItsTrips(Each.If, Given) && lasts(Each, Side::Device);
    Current.add(Each, SetsUp ? setsOf(Each).Writes : Does.Writes);
    if ((Each.Written && Each.Kernel) || Each.Is == Receive) {
      Newer.add(Each, Does.Writes);
      LastWrite = &Each;
    }
  }

  void useOnHost(const Event &Each, const ByteSet &Reads, const ByteSet &Writes) {
    Newer.remove(Each, bring(Each, Reads, Reads & Newer.all(), Side::Host) | Writes);
    Current.remove(Each, Writes);
  }

  void allocateOrFree(const Event &Each) {
    // A device allocation only stands in for host data, which lives on.
    if (Each.Is == End) {
      Newer.remove(Each, ifItRuns(Each, Newer.all() - Fetched.all()));
    } else if (Each.On == Side::Host) {
      Current.reset();
      Newer.reset();
    } else if (!EverSent) {
      Current.reset(Each.Does.Writes);
    }
    MadeHere |= Each.Is == Begin;
  }

  /// A download stands for the host's use of a device allocation, if its target is used before it
  /// is next overwritten or sent.
  void download(const Event &Each, const ByteSet &Part) {
    bool Used = false;
    if (!Each.Cause->Request)
      Ask.look(Each, Look::Ahead, Each.Cause->Host.Target, [&](const Sight &Next) {
        if (Next.Seen.isArrivalOf(Each))
          return Then::GoOn;
        Used = Next.Seen.Is == Use && Next.Seen.Time < Call.To;
        return Then::Stop;
      });
    if (Used)
      useOnHost(Each, Part, {});
    else
      Fetched.add(Each, ifItRuns(Each, Part));
  }

  /// An upload stands for a write on the host, unless its source is what the device had before.
  void upload(const Event &Each, const ByteSet &Part) {
    const Step &Cause = *Each.Cause;
    bool Same = false;
    Ask.look(Each, Look::Back, Cause.Host.Target, [&](const Sight &Earlier) {
      const Event &Seen = Earlier.Seen;
      if (Each.isArrivalOf(Seen) || (Seen.Is == Use && !Seen.Written))
        return Then::GoOn;
      Same |= Seen.Time >= Call.From && Seen.Cause && Earlier.Happens == Chance::Certain &&
              Seen.Cause->Device.Target == &Target && !Each.VariesWith && !Seen.VariesWith &&
              !Cause.Host.Offset.loops() && Seen.Cause->Host.Offset == Cause.Host.Offset &&
              Seen.Cause->Bytes == Cause.Bytes && (!LastWrite || LastWrite->Time < Seen.Time);
      return Then::Stop;
    });
    EverSent = true;
    if (!Same)
      useOnHost(Each, {}, Part);
  }

  /// Asking for the size at once spares a second solution of the set.
  std::optional<Quantity> measure(const ByteSet &Part) {
    Quantity Bytes = Ask.sizeOf(Part);
    const bool None =
        Bytes.Is != Bound::Unknown && (Bytes.Value == Integer(0) || Bytes.Formula == 0);
    return None ? std::nullopt : std::optional(std::move(Bytes));
  }

  void move(const Event &Each, const ByteSet &Part, Side To) {
    const Expr OnThisTrip = standsFor(Each.During, Call.During);
    if (const auto Bytes = OnThisTrip == 0 ? std::nullopt : measure(Part))
      add(To, mayFail(Given, Each.If) ? atMost(*Bytes) : *Bytes, Each,
          polyhedral::sumOverExecutions(Ask.In, Each.Path, OnThisTrip, Call.Depth));
  }

  void moveOnce(const Event &Each, const ByteSet &Part, Side To) {
    if (const auto Bytes = measure(Part))
      add(To, mayFail(Given, Call.If) ? atMost(*Bytes) : *Bytes, Each, once());
  }

  /// For a move that is counted even where Given fails.
  Quantity atMost(Quantity Bytes) const {
    Bytes.weaken(Bound::Upper, doubtAbout(*llvm::find_if(Events, isOnDevice)));
    return Bytes;
  }

  void add(Side To, Quantity Bytes, const Event &Each, const Quantity &Times) {
    if (Bytes.Formula.loops())
      Bytes = polyhedral::largestOverExecutions(Ask.In, Each.Path, Bytes);
    if (Skipped)
      Bytes.Assumptions.push_back({Skipped, "code that was not followed launches no kernels"});
    Quantity &Total = To == Side::Device ? Moved.BytesIn : Moved.BytesOut;
    Quantity &Copies = To == Side::Device ? Moved.CopiesIn : Moved.CopiesOut;
    Total = Total + Bytes * Times;
    Copies = Copies + Times;
  }

  Inquiry &Ask;
  const Timeline::Span &Call;
  const llvm::ArrayRef<Event> Events; ///< Of Target, during Call.
  const ir::Object &Target;
  const bool UsedLater;
  const Guard *const Given; ///< Nothing moves unless it holds, so the sets take it to.
  ArrayTraffic Moved;
  RunningSet Current; ///< The device has the latest values of these bytes.
  RunningSet Newer;   ///< Only the device has them.
  RunningSet Fetched; ///< The program copies them back.
  const Event *LastWrite = nullptr;
  Location Skipped;
  bool MadeHere = false, EverSent = false;
};

/// Results that no map carries, such as a library's reductions.
void addScalarResults(Inquiry &Ask, ir::Path Kernel, size_t Depth, Traffic &Total) {
  for (const ir::ScalarResult &Result : Kernel.back()->as<ir::Region>()->Results) {
    if (!Result.Live || !Ask.Events.of(Result.At.Target).empty())
      continue;
    Quantity Times = polyhedral::countExecutions(Ask.In, Kernel, Depth);
    Total.add({.Target = Result.At.Target,
               .BytesOut = Times * Quantity::exact(Result.Bytes, {}),
               .CopiesOut = Times});
  }
}

} // namespace

std::optional<Traffic> measureNeeded(Inquiry &Ask, ir::Path Call) {
  const ir::Node *Frame = Call.empty() ? nullptr : Call.back();
  const auto Found = Ask.Events.Calls.find(Frame);
  Traffic Total;
  bool HasKernel = false;
  ir::walk(Frame ? Frame->as<ir::Call>()->Body : Ask.Tree.Body, [&](ir::Path Inside) {
    if (!isKernel(*Inside.back()))
      return true;
    HasKernel = true;
    addScalarResults(Ask, llvm::to_vector(llvm::concat<const ir::Node *const>(Call, Inside)),
                     Call.size(), Total);
    return false;
  });
  if (Ask.Events.GaveUp)
    Total.weaken(Bound::Unknown, *Ask.Events.GaveUp);
  if (!HasKernel || Ask.Events.GaveUp || Found == Ask.Events.Calls.end())
    return HasKernel ? std::optional(Total) : std::nullopt;

  const Timeline::Span &Span = Found->second;
  for (const std::vector<Event> &All : llvm::make_second_range(Ask.Events.Objects)) {
    const auto From =
        llvm::ArrayRef(All).drop_while([&](const Event &Each) { return Each.Time < Span.From; });
    const auto Inside = From.take_while([&](const Event &Each) { return Each.Time < Span.To; });
    const bool Freed = !Inside.empty() && Inside.back().Is == End && !Inside.back().Cause;
    const bool UsedLater = !Freed && From.size() > Inside.size() && From[Inside.size()].Is != Begin;
    if (llvm::any_of(Inside, isOnDevice))
      Total.add(IdealCopies(Ask, Span, Inside, UsedLater).follow());
  }
  if (Ask.isSpent())
    Total.weaken(Bound::Unknown, {Frame ? Frame->Where : Ask.Tree.Where,
                                  "it has too many kernels and copies to follow"});
  return Total;
}

} // namespace offload::residency
