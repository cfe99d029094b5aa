//===- UnneededCopyIn.cpp - Old values are sent, and never used -----------===//
//
//     map(tofrom: y[0:n])      ->      map(from: y[0:n])
//     y[i] = x[i];
//
// A byte that the device may skip and that is later copied back needs its copy
// in, or the host would get garbage.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using enum Event::Kind;

/// What becomes of the values that one copy puts on the device.
struct Fate {
  bool Needed = false;
  const Event *FirstUse = nullptr;
  const Event *SentBack = nullptr; ///< Unchanged.
  const Event *Replaced = nullptr; ///< By another copy.
  bool CountsOnLoop = false;       ///< They are overwritten in a loop that may not run.
};

bool isInAssumedTrip(const Event &Seen, const Event &From) {
  for (const Trip *Each = Seen.During; !isWithin(From.During, Each); Each = Each->Outer)
    if (Each->IsAssumed)
      return true;
  return false;
}

Fate follow(Inquiry &Ask, const Event &Copy) {
  Fate Found;
  polyhedral::ByteSet Unused = Copy.Does.Writes;
  bool HostWrote = false;
  const Outcome Reached = Ask.look(Copy, Look::Ahead, [&](const Sight &Next) {
    HostWrote |= Next.is(Use, Side::Host) && Next.Seen.Written;
    if (Next.Seen.On != Side::Device || Next.Seen.Is == Mention)
      return Then::GoOn;
    if (Next.Seen.Is == Use && !Found.FirstUse)
      Found.FirstUse = &Next.Seen;
    if (Next.Seen.Switched || Ask.mayMeet(Unused, Next.Does.Reads)) {
      Found.Needed = Next.Seen.Is != Send || !Next.Seen.Cause->Request || HostWrote;
      Found.SentBack = &Next.Seen;
    }
    if (Found.Needed || !Next.Does.Writes.root() || Next.Happens != Chance::Certain)
      return Found.Needed ? Then::Stop : Then::GoOn;
    Found.CountsOnLoop |= isInAssumedTrip(Next.Seen, Copy);
    if (Next.Seen.Is == Receive)
      Found.Replaced = &Next.Seen;
    Unused = Unused - Next.Does.Writes;
    return Ask.isEmpty(Unused) ? Then::Stop : Then::GoOn;
  });
  Found.Needed |= Reached == Outcome::Unclear || (Found.SentBack && Found.FirstUse) ||
                  (Reached == Outcome::RanOut && isSharedWithCaller(Ask.Tree, *Copy.Target));
  return Found;
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Copy) {
  const Step &Cause = *Copy.Cause;
  if (isImplicitScalar(Cause))
    return std::nullopt;
  const Fate Found = follow(Ask, Copy);
  // Reads of scalars and records whose values are known leave no trace.
  const bool IsArray = copiesElements(Cause);
  const bool Overwritten = Found.FirstUse && Found.FirstUse->Written;
  if (Found.Needed || (Found.FirstUse && !Overwritten) || (!Overwritten && !IsArray))
    return std::nullopt;

  const std::string Name = quoted(Cause.name());
  Finding Waste = findingAt("unneeded-copy-in", Cause,
                            Name + " is copied to the device, but " +
                                (Overwritten ? "its old values are never used" : "not used there"));
  if (Overwritten)
    Waste.Notes.push_back({Found.FirstUse->Written, Name + " is written here before any read"});
  else if (Found.Replaced)
    Waste.Notes.push_back({Found.Replaced->node().Where, "this copy replaces it first"});
  Waste.Cost = costOf(&Cause, Side::Device, largest(Ask, Cause.Path, Cause.Bytes), once());
  if (Cause.Request && !Found.SentBack && !Found.CountsOnLoop)
    Waste.Fix = retype(Cause, formOf(false, Cause.Request->From));
  return Waste;
}

} // namespace

void findUnneededCopiesIn(Inquiry &Ask, Findings &Out) {
  reportIfAlways(
      Ask, Ask.all(Receive, Side::Device), [&](const Event &Copy) { return judge(Ask, Copy); },
      Out);
}

} // namespace offload::residency
