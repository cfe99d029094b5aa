//===- TimelineQuery.cpp - Looking along the timeline from one event ------===//

#include "analyzer/residency/TimelineQuery.h"
#include "analyzer/residency/Stretch.h"

namespace offload::residency {

/// For one rule on one tree. A question takes up to a millisecond, and a view a microsecond.
static constexpr unsigned FewestQuestions = 2'000, MostQuestions = 20'000, MostViews = 2'000'000;

TimelineQuery::TimelineQuery(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                             const MappingTable &Table, const Timeline &Events, bool ForEveryInput)
    : Ctx(Ctx), Tree(Tree), Table(Table), Events(Events), ForEveryInput(ForEveryInput),
      Allowed(std::clamp(2 * Events.Calls.lookup(nullptr).To, FewestQuestions, MostQuestions)) {}

Chance chanceOf(const Guard *Wanted, const Guard *Given) {
  Chance Least = Chance::Certain;
  for (; Wanted; Wanted = Wanted->Outer) {
    bool Implied = false;
    for (const Guard *Fact = Given; Fact && !Implied; Fact = Fact->Outer) {
      if (Fact == Wanted)
        return Least;
      if (Fact->On != Wanted->On)
        continue;
      const Expr Together = both(Fact->Condition, Wanted->Condition);
      if (Together == 0)
        return Chance::Never;
      Implied = Together == Fact->Condition;
    }
    if (!Implied)
      Least = std::min(Least, Wanted->Likelihood == Guard::Odds::Likely ? Chance::Likely
                                                                        : Chance::Possible);
  }
  return Least;
}

Outcome TimelineQuery::look(const Event &From, Look Way, const ir::Object *Target,
                            llvm::function_ref<Then(const EventView &)> Visit) {
  const llvm::ArrayRef<Event> All = Events.of(Target);
  const Event *Split = llvm::partition_point(All, [&](const Event &Event) {
    return Way == Look::Back ? Event.Time < From.Time : Event.Time <= From.Time;
  });
  const ptrdiff_t Count = Way == Look::Back ? Split - All.begin() : All.end() - Split;
  const LoopMask Chosen = From.guardedLoops();
  for (ptrdiff_t Index = 0; Index < Count; ++Index) {
    const Event &Seen = Split[Way == Look::Back ? -Index - 1 : Index];
    if (++Views > MostViews)
      return Outcome::Unclear;
    const Chance Happens = chanceOf(Seen.If, From.If);
    if (Happens == Chance::Never)
      continue;
    if (Seen.Kind == EventKind::Unfollowed)
      return Outcome::Unclear;
    // Sets are compared on all trips, and not just on those that have From.
    const bool SameTrips = isWithin(From.During, Seen.VariesWith) && !(Seen.Varies & Chosen);
    if (Visit({Seen, Happens, SameTrips ? Seen.Does : Seen.Overall}) == Then::Stop)
      return Outcome::Stopped;
  }
  return Outcome::RanOut;
}

bool TimelineQuery::mayHappenBetween(const Event &Earlier, const Event &Later,
                                     const ir::Object *Target,
                                     llvm::function_ref<bool(const EventView &)> Test) {
  bool Found = llvm::any_of(Events.of(Target), [&](const Event &Event) {
    return Event.Time > Earlier.Time && Event.Time < Later.Time &&
           Event.Kind == EventKind::Unfollowed;
  });
  look(Later, Look::Back, Target, [&](const EventView &View) {
    if (View.Seen.Time <= Earlier.Time)
      return Then::Stop;
    Found = Found || Test(View);
    return Found ? Then::Stop : Then::GoOn;
  });
  return Found || Views > MostViews;
}

bool TimelineQuery::isSpent() const { return Questions > Allowed || Views > MostViews; }

polyhedral::Answer TimelineQuery::ask(const polyhedral::ByteSet &Set) {
  if (!Set.root())
    return polyhedral::Answer::Yes;
  using enum polyhedral::Answer;
  const polyhedral::Answer AtLargeSizes =
      ++Questions > Allowed ? Maybe : polyhedral::isEmpty(Ctx, Set);
  if (AtLargeSizes != Yes || !ForEveryInput)
    return AtLargeSizes;
  const Quantity Size = polyhedral::sizeOf(Ctx, Set);
  return Size.Exactness != Bound::Unknown && Size.Formula == 0 && Size.Conditions.empty() ? Yes
                                                                                          : Maybe;
}

std::vector<const Event *> TimelineQuery::all(EventKind Kind, Side On) const {
  std::vector<const Event *> Found;
  for (const std::vector<Event> &OfOne : llvm::make_second_range(Events.Objects))
    for (const Event &Event : OfOne)
      if (Event.is(Kind, On))
        Found.push_back(&Event);
  return Found;
}

std::vector<const Event *> TimelineQuery::repeatsOf(const Event &Copy) const {
  std::vector<const Event *> Found;
  for (const Event &Event : Events.of(Copy.Target))
    if (Event.Cause == Copy.Cause && Event.is(Copy.Kind, Copy.On))
      Found.push_back(&Event);
  return Found;
}

bool TimelineQuery::isMapped(const ir::Object *Target) const {
  return Target->ResidentOnDevice || llvm::any_of(Events.of(Target), [](const Event &Event) {
           return Event.Cause && Event.Cause->Request;
         });
}

bool TimelineQuery::isWrittenOnDevice(const ir::Object *Target) const {
  return llvm::any_of(Events.of(Target), [](const Event &Event) {
    return Event.is(EventKind::Use, Side::Device) && Event.Written;
  });
}

std::vector<const ir::Object *> TimelineQuery::partnersOf(const ir::Object *Target) const {
  ObjectSet Partners;
  for (const Event &Event : Events.of(Target))
    if (Event.Cause && !Event.Cause->WithinDevice && Event.Cause->Host.Target)
      Partners.insert(Event.Cause->Host.Target);
  for (const auto &[Host, Happenings] : Events.Objects)
    if (looksLikeMirror(*Host, *Target) &&
        llvm::none_of(Happenings, [](const Event &Happening) { return Happening.Cause; }))
      Partners.insert(Host);
  return {Partners.begin(), Partners.end()};
}

} // namespace offload::residency
