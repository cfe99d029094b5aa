//===- Needed.cpp - The bytes that an ideal program would copy ------------===//

#include "analyzer/residency/Needed.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

using enum EventKind;
using polyhedral::ByteSet;

/// A set that is changed many times. Questions about it would get ever slower, so it is kept as a
/// plain section where it is one, and else loses detail beyond a few steps.
class RunningSet {
public:
  explicit RunningSet(TimelineQuery &Query) : Query(Query) {}
  const ByteSet &all() const { return All; }
  bool isKnownToHold(const ByteSet &Part) const {
    return !Part.root() ||
           llvm::any_of(Held, [&](const ByteSet &ByteSet) { return ByteSet.isSameAs(Part); });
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
    Query.covers(Part, All) ? reset() : change(Cause, All - Part);
  }

private:
  static constexpr unsigned MostSteps = 5;

  void change(const Event &Cause, const ByteSet &To) {
    All = To;
    if (++Steps < 2)
      return;
    const auto Hull = polyhedral::hullOf(Query.Ctx, All);
    const ByteSet Around =
        Hull ? ByteSet::interval({Cause.Target, {}, Hull->Begin}, Hull->End - Hull->Begin)
             : ByteSet::whole(*Cause.Target);
    const bool Fills =
        Hull && Cause.Target->Kind != ir::Object::Storage::Rows && Query.covers(All, Around);
    if (!Fills && Steps < MostSteps)
      return;
    All = Fills ? Around
                : Around.perhaps({Cause.node().Where, "too many different parts of '" +
                                                          Cause.Target->Name + "' are used"});
    Steps = 1;
  }

  TimelineQuery &Query;
  ByteSet All;
  std::vector<ByteSet> Held; ///< Added since anything was last removed.
  unsigned Steps = 0;
};

/// Whether the sizes rule \p Event out.
bool isLeftOut(const Event &Event) {
  for (const Guard *If = Event.If; If; If = If->Outer)
    if (If->Likelihood == Guard::Odds::Unlikely && !If->GuessesFlag)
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

/// The side whose use \p Event is, or stands for if it is a copy call.
std::optional<Side> userOf(const Event &Event) {
  if (Event.Cause && !Event.Cause->Request)
    return Event.Cause->WithinDevice ? Side::Device : Side::Host;
  return Event.Kind == Use ? std::optional(Event.On) : std::nullopt;
}

bool isOnDevice(const Event &Event) { return userOf(Event) == Side::Device; }

/// The innermost guard that holds whenever the device uses the array in \p Events.
const Guard *sharedGuard(llvm::ArrayRef<Event> Events) {
  const Guard *Shared = llvm::find_if(Events, isOnDevice)->If;
  for (const Event &Event : llvm::make_filter_range(Events, isOnDevice))
    while (mayFail(Shared, Event.If))
      Shared = Shared->Outer;
  return Shared;
}

class IdealCopies {
public:
  IdealCopies(TimelineQuery &Query, const Timeline::Span &Call, llvm::ArrayRef<Event> Events,
              bool UsedLater)
      : Query(Query), Call(Call), Events(Events), Target(*Events.front().Target),
        UsedLater(UsedLater), Given(sharedGuard(Events)), Moved{.Target = &Target}, Current(Query),
        Newer(Query), Fetched(Query) {}

  ArrayTraffic follow() {
    for (const Event &Event : Events)
      if (!Query.isSpent() && !isLeftOut(Event) && chanceOf(Event.If, Call.If) != Chance::Never)
        visit(Event);
    if (LastWrite)
      moveOnce(*LastWrite, wantedAtEnd(), Side::Host);
    return Moved;
  }

private:
  ByteSet wantedAtEnd() const {
    const bool Outlives = !MadeHere || Target.Escapes || UsedLater;
    return Outlives ? Newer.all() : Newer.all() & Fetched.all();
  }

  void visit(const Event &Event) {
    const Effect Does = effectOf(Event);
    if (Event.Kind == Unfollowed)
      Skipped = Event.node().Where;
    else if (Event.is(Use, Side::Device))
      useOnDevice(Event, Does);
    else if (Event.is(Use, Side::Host))
      useOnHost(Event, Does.Reads, Does.Writes);
    else if (!Event.Cause)
      allocateOrFree(Event);
    else if (Event.Cause->WithinDevice)
      useOnDevice(Event, Does);
    else if (Event.is(Send, Side::Device))
      download(Event, Does.Reads);
    else if (Event.is(Receive, Side::Device) && !Event.Cause->Request)
      upload(Event, Does.Writes);
  }

  const Effect &setsOf(const Event &Event) const {
    return isWithin(Call.During, Event.VariesWith) ? Event.Does : Event.Overall;
  }

  Effect effectOf(const Event &Event) const {
    Effect Does = setsOf(Event);
    Does.Writes = ifItRuns(Event, Does.Writes);
    return Does;
  }

  bool mayNotRun(const Event &Event) const { return mayFail(Event.If, Given); }
  static Remark mayNotRunNote(const Event &Event) {
    return {Event.node().Where, "this may not run"};
  }
  ByteSet ifItRuns(const Event &Event, const ByteSet &Part) const {
    return mayNotRun(Event) ? Part.perhaps(mayNotRunNote(Event)) : Part;
  }

  /// Whether \p Ev stands for one execution, and no later trip takes from side \p To what it
  /// left.
  bool lasts(const Event &Ev, Side To) const {
    const ir::Node *Outermost = nullptr;
    for (const Trip *Inside = Ev.During; Inside != Call.During; Inside = Inside->Outer) {
      if (!Inside->isEarly())
        return false;
      Outermost = Inside->Loop;
    }
    return !Outermost || std::none_of(&Ev + 1, Events.end(), [&](const Event &Next) {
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
  ByteSet bring(const Event &Event, const ByteSet &Reads, const ByteSet &Missing, Side To) {
    const bool OnceWillDo = Missing.root() && mayNotRun(Event) && lasts(Event, To);
    const auto Wanted = OnceWillDo ? wantedNext(Event, To) : std::nullopt;
    if (!Wanted) {
      move(Event, Missing, To);
      return ifItRuns(Event, Reads.possible());
    }
    const bool Anyway = holdsOnItsTrips(Event.If, Given) || Query.isEmpty(Missing - *Wanted);
    moveOnce(Event, Anyway ? Missing : Missing.perhaps(mayNotRunNote(Event)), To);
    return Reads.possible();
  }

  void useOnDevice(const Event &Event, const Effect &Does) {
    // A scalar's value travels as an argument.
    if (Event.OnlyScalars)
      Current.add(Event, Does.Reads.possible());
    else if (!Current.isKnownToHold(Does.Reads.possible()))
      Current.add(Event, bring(Event, Does.Reads, Does.Reads - Current.all(), Side::Device));
    const bool SetsUp =
        mayNotRun(Event) && holdsOnItsTrips(Event.If, Given) && lasts(Event, Side::Device);
    Current.add(Event, SetsUp ? setsOf(Event).Writes : Does.Writes);
    if ((Event.Written && Event.Kernel) || Event.Kind == Receive) {
      Newer.add(Event, Does.Writes);
      LastWrite = &Event;
    }
  }

  void useOnHost(const Event &Event, const ByteSet &Reads, const ByteSet &Writes) {
    Newer.remove(Event, bring(Event, Reads, Reads & Newer.all(), Side::Host) | Writes);
    Current.remove(Event, Writes);
  }

  void allocateOrFree(const Event &Event) {
    // A device allocation only stands in for host data, which lives on.
    if (Event.Kind == End) {
      Newer.remove(Event, ifItRuns(Event, Newer.all() - Fetched.all()));
    } else if (Event.On == Side::Host) {
      Current.reset();
      Newer.reset();
    } else if (!EverSent) {
      Current.reset(Event.Does.Writes);
    }
    MadeHere |= Event.Kind == Begin;
  }

  /// A download stands for the host's use of a device allocation, if its target is used before it
  /// is next overwritten or sent.
  void download(const Event &Event, const ByteSet &Part) {
    bool Used = false, OnlyAfterLoops = Event.During != Call.During && !Event.VariesWith;
    if (!Event.Cause->Request)
      Query.look(Event, Look::Ahead, Event.Cause->Host.Target, [&](const EventView &Next) {
        if (Next.Seen.isArrivalOf(Event))
          return Then::GoOn;
        Used = Next.Seen.Kind == Use && Next.Seen.Time < Call.To;
        for (const Trip *Inside = Event.During; Inside != Call.During; Inside = Inside->Outer)
          OnlyAfterLoops &= !llvm::is_contained(Next.Seen.Path, Inside->Loop);
        return Then::Stop;
      });
    if (Used && OnlyAfterLoops) { // The host uses what the last trip fetches, and no other's.
      moveOnce(Event, ifItRuns(Event, Part & Newer.all()), Side::Host);
      Newer.remove(Event, ifItRuns(Event, Part));
    } else if (Used)
      useOnHost(Event, Part, {});
    else
      Fetched.add(Event, ifItRuns(Event, Part));
  }

  /// An upload stands for a write on the host, unless its source is what the device had before.
  void upload(const Event &Ev, const ByteSet &Part) {
    const DataOp &Cause = *Ev.Cause;
    bool Same = false;
    Query.look(Ev, Look::Back, Cause.Host.Target, [&](const EventView &Earlier) {
      const Event &Seen = Earlier.Seen;
      if (Ev.isArrivalOf(Seen) || (Seen.Kind == Use && !Seen.Written))
        return Then::GoOn;
      Same |= Seen.Time >= Call.From && Seen.Cause && Earlier.Happens == Chance::Certain &&
              Seen.Cause->Device.Target == &Target && !Ev.VariesWith && !Seen.VariesWith &&
              !Cause.Host.Offset.loops() && Seen.Cause->Host.Offset == Cause.Host.Offset &&
              Seen.Cause->Bytes == Cause.Bytes && (!LastWrite || LastWrite->Time < Seen.Time);
      return Then::Stop;
    });
    EverSent = true;
    if (!Same)
      useOnHost(Ev, {}, Part);
  }

  /// Asking for the size at once spares a second solution of the set.
  std::optional<Quantity> measure(const ByteSet &Part) {
    Quantity Bytes = Query.sizeOf(Part);
    const bool None =
        Bytes.Exactness != Bound::Unknown && (Bytes.Value == Integer(0) || Bytes.Formula == 0);
    return None ? std::nullopt : std::optional(std::move(Bytes));
  }

  void move(const Event &Event, const ByteSet &Part, Side To) {
    const Expr OnThisTrip = standsFor(Event.During, Call.During);
    if (const auto Bytes = OnThisTrip == 0 ? std::nullopt : measure(Part))
      add(To, mayFail(Given, Event.If) ? atMost(*Bytes) : *Bytes, Event,
          polyhedral::sumOverExecutions(Query.Ctx, Event.Path, OnThisTrip, Call.Depth));
  }

  void moveOnce(const Event &Event, const ByteSet &Part, Side To) {
    if (const auto Bytes = measure(Part))
      add(To, mayFail(Given, Call.If) ? atMost(*Bytes) : *Bytes, Event, once());
  }

  /// For a move that is counted even where Given fails.
  Quantity atMost(Quantity Bytes) const {
    Bytes.weaken(Bound::Upper, mayNotRunNote(*llvm::find_if(Events, isOnDevice)));
    return Bytes;
  }

  void add(Side To, Quantity Bytes, const Event &Event, const Quantity &Times) {
    if (Bytes.Formula.loops())
      Bytes = polyhedral::largestOverExecutions(Query.Ctx, Event.Path, Bytes);
    if (Skipped)
      Bytes.Assumptions.push_back({Skipped, "code that was not followed launches no kernels"});
    Quantity &Total = To == Side::Device ? Moved.BytesIn : Moved.BytesOut;
    Quantity &Copies = To == Side::Device ? Moved.CopiesIn : Moved.CopiesOut;
    Total = Total + Bytes * Times;
    Copies = Copies + Times;
  }

  TimelineQuery &Query;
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
void addScalarResults(TimelineQuery &Query, ir::Path Kernel, size_t Depth, Traffic &Total) {
  for (const ir::ScalarResult &Result : Kernel.back()->as<ir::Region>()->Results) {
    if (!Result.Live || !Query.Events.of(Result.At.Target).empty())
      continue;
    Quantity Times = polyhedral::countExecutions(Query.Ctx, Kernel, Depth);
    Total.add({.Target = Result.At.Target,
               .BytesOut = Times * Quantity::exact(Result.Bytes, {}),
               .CopiesOut = Times});
  }
}

} // namespace

std::optional<Traffic> measureNeeded(TimelineQuery &Query, ir::Path Call) {
  const ir::Node *Frame = Call.empty() ? nullptr : Call.back();
  const auto Found = Query.Events.Calls.find(Frame);
  Traffic Total;
  bool HasKernel = false;
  ir::walk(Frame ? Frame->as<ir::Call>()->Body : Query.Tree.Body, [&](ir::Path Inside) {
    if (!isKernel(*Inside.back()))
      return true;
    HasKernel = true;
    addScalarResults(Query, llvm::to_vector(llvm::concat<const ir::Node *const>(Call, Inside)),
                     Call.size(), Total);
    return false;
  });
  if (Query.Events.GaveUp)
    Total.weaken(Bound::Unknown, *Query.Events.GaveUp);
  if (!HasKernel || Query.Events.GaveUp || Found == Query.Events.Calls.end())
    return HasKernel ? std::optional(Total) : std::nullopt;

  const Timeline::Span &Span = Found->second;
  for (const std::vector<Event> &All : llvm::make_second_range(Query.Events.Objects)) {
    const auto From =
        llvm::ArrayRef(All).drop_while([&](const Event &Event) { return Event.Time < Span.From; });
    const auto Inside = From.take_while([&](const Event &Event) { return Event.Time < Span.To; });
    const bool Freed = !Inside.empty() && Inside.back().Kind == End && !Inside.back().Cause;
    const bool UsedLater =
        !Freed && From.size() > Inside.size() && From[Inside.size()].Kind != Begin;
    if (llvm::any_of(Inside, isOnDevice))
      Total.add(IdealCopies(Query, Span, Inside, UsedLater).follow());
  }
  if (Query.isSpent())
    Total.weaken(Bound::Unknown, {Frame ? Frame->Where : Query.Tree.Where,
                                  "it has too many kernels and copies to follow"});
  return Total;
}

} // namespace offload::residency
