//===- Inquiry.cpp - Looking along the timeline from one event ------------===//

#include "analyzer/residency/Inquiry.h"
#include "analyzer/residency/Stretch.h"

namespace offload::residency {

/// For one rule on one tree. A question takes up to a millisecond, and a sight a microsecond.
static constexpr unsigned FewestQuestions = 2'000, MostQuestions = 20'000, MostSights = 2'000'000;

Inquiry::Inquiry(polyhedral::Context &In, const ir::EffectTree &Tree, const Ledger &Book,
                 const Timeline &Events)
    : In(In), Tree(Tree), Book(Book), Events(Events),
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
      Least =
          std::min(Least, Wanted->Is == Guard::Odds::Likely ? Chance::Likely : Chance::Possible);
  }
  return Least;
}

Outcome Inquiry::look(const Event &From, Look Way, const ir::Object *Target,
                      llvm::function_ref<Then(const Sight &)> Visit) {
  const llvm::ArrayRef<Event> All = Events.of(Target);
  const Event *Split = llvm::partition_point(All, [&](const Event &Each) {
    return Way == Look::Back ? Each.Time < From.Time : Each.Time <= From.Time;
  });
  const ptrdiff_t Count = Way == Look::Back ? Split - All.begin() : All.end() - Split;
  const LoopMask Chosen = From.guardedLoops();
  for (ptrdiff_t Index = 0; Index < Count; ++Index) {
    const Event &Seen = Split[Way == Look::Back ? -Index - 1 : Index];
    if (++Sights > MostSights)
      return Outcome::Unclear;
    const Chance Happens = chanceOf(Seen.If, From.If);
    if (Happens == Chance::Never)
      continue;
    if (Seen.Is == Event::Kind::Unfollowed)
      return Outcome::Unclear;
    // Sets are compared on all trips, and not just on those that have From.
    const bool SameTrips = isWithin(From.During, Seen.VariesWith) && !(Seen.Varies & Chosen);
    if (Visit({Seen, Happens, SameTrips ? Seen.Does : Seen.Overall}) == Then::Stop)
      return Outcome::Stopped;
  }
  return Outcome::RanOut;
}

bool Inquiry::mayHappenBetween(const Event &Earlier, const Event &Later, const ir::Object *Target,
                               llvm::function_ref<bool(const Sight &)> Test) {
  bool Found = llvm::any_of(Events.of(Target), [&](const Event &Each) {
    return Each.Time > Earlier.Time && Each.Time < Later.Time && Each.Is == Event::Kind::Unfollowed;
  });
  look(Later, Look::Back, Target, [&](const Sight &Each) {
    if (Each.Seen.Time <= Earlier.Time)
      return Then::Stop;
    Found = Found || Test(Each);
    return Found ? Then::Stop : Then::GoOn;
  });
  return Found || Sights > MostSights;
}

bool Inquiry::isSpent() const { return Questions > Allowed || Sights > MostSights; }

polyhedral::Answer Inquiry::ask(const polyhedral::ByteSet &Set) {
  if (!Set.root())
    return polyhedral::Answer::Yes;
  return ++Questions > Allowed ? polyhedral::Answer::Maybe : polyhedral::isEmpty(In, Set);
}

std::vector<const Event *> Inquiry::all(Event::Kind Is, Side On) const {
  std::vector<const Event *> Found;
  for (const std::vector<Event> &OfOne : llvm::make_second_range(Events.Objects))
    for (const Event &Each : OfOne)
      if (Each.is(Is, On))
        Found.push_back(&Each);
  return Found;
}

std::vector<const Event *> Inquiry::repeatsOf(const Event &Copy) const {
  std::vector<const Event *> Found;
  for (const Event &Each : Events.of(Copy.Target))
    if (Each.Cause == Copy.Cause && Each.is(Copy.Is, Copy.On))
      Found.push_back(&Each);
  return Found;
}

bool Inquiry::isMapped(const ir::Object *Target) const {
  return Target->ResidentOnDevice || llvm::any_of(Events.of(Target), [](const Event &Each) {
           return Each.Cause && Each.Cause->Request;
         });
}

bool Inquiry::isWrittenOnDevice(const ir::Object *Target) const {
  return llvm::any_of(Events.of(Target), [](const Event &Each) {
    return Each.is(Event::Kind::Use, Side::Device) && Each.Written;
  });
}

std::vector<const ir::Object *> Inquiry::partnersOf(const ir::Object *Target) const {
  ObjectSet Partners;
  for (const Event &Each : Events.of(Target))
    if (Each.Cause && !Each.Cause->WithinDevice && Each.Cause->Host.Target)
      Partners.insert(Each.Cause->Host.Target);
  for (const auto &[Host, Happenings] : Events.Objects)
    if (looksLikeMirror(*Host, *Target) &&
        llvm::none_of(Happenings, [](const Event &Each) { return Each.Cause; }))
      Partners.insert(Host);
  return {Partners.begin(), Partners.end()};
}

} // namespace offload::residency
