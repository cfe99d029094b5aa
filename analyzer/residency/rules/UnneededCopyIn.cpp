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

using enum EventKind;

/// What becomes of the values that one copy puts on the device.
struct Liveness {
  bool Needed = false;
  const Event *FirstUse = nullptr;
  const Event *SentBack = nullptr; ///< Unchanged.
  const Event *Replaced = nullptr; ///< By another copy.
  bool CountsOnLoop = false;       ///< They are overwritten in a loop that may not run.
};

bool isInAssumedTrip(const Event &Seen, const Event &From) {
  for (const Trip *Trip = Seen.During; !isWithin(From.During, Trip); Trip = Trip->Outer)
    if (Trip->IsAssumed)
      return true;
  return false;
}

Liveness follow(TimelineQuery &Query, const Event &Copy) {
  Liveness Found;
  polyhedral::ByteSet Unused = Copy.Does.Writes;
  bool HostWrote = false;
  const Outcome Reached = Query.look(Copy, Look::Ahead, [&](const EventView &Next) {
    HostWrote |= Next.is(Use, Side::Host) && Next.Seen.Written;
    if (Next.Seen.On != Side::Device || Next.Seen.Kind == Mention)
      return Then::GoOn;
    if (Next.Seen.Kind == Use && !Found.FirstUse)
      Found.FirstUse = &Next.Seen;
    if (Next.Seen.Switched || Query.mayMeet(Unused, Next.Does.Reads)) {
      Found.Needed = Next.Seen.Kind != Send || !Next.Seen.Cause->Request || HostWrote;
      Found.SentBack = &Next.Seen;
    }
    if (Found.Needed || !Next.Does.Writes.root() || Next.Happens != Chance::Certain)
      return Found.Needed ? Then::Stop : Then::GoOn;
    Found.CountsOnLoop |= isInAssumedTrip(Next.Seen, Copy);
    if (Next.Seen.Kind == Receive)
      Found.Replaced = &Next.Seen;
    Unused = Unused - Next.Does.Writes;
    return Query.isEmpty(Unused) ? Then::Stop : Then::GoOn;
  });
  Found.Needed |= Reached == Outcome::Unclear || (Found.SentBack && Found.FirstUse) ||
                  (Reached == Outcome::RanOut && isSharedWithCaller(Query.Tree, *Copy.Target));
  return Found;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  if (isImplicitScalar(Cause))
    return std::nullopt;
  const Liveness Found = follow(Query, Copy);
  // Reads of scalars and records whose values are known leave no trace.
  const bool IsArray = copiesElements(Cause);
  const bool Overwritten = Found.FirstUse && Found.FirstUse->Written;
  if (Found.Needed || (Found.FirstUse && !Overwritten) || (!Overwritten && !IsArray))
    return std::nullopt;

  const std::string Name = quoted(Cause.name());
  Finding Waste = findingAt(FindingId::UnneededCopyIn, Cause,
                            Name + " is copied to the device, but " +
                                (Overwritten ? "its old values are never used" : "not used there"));
  if (Overwritten)
    Waste.Notes.push_back({Found.FirstUse->Written, Name + " is written here before any read"});
  else if (Found.Replaced)
    Waste.Notes.push_back({Found.Replaced->node().Where, "this copy replaces it first"});
  Waste.Cost = costOf(&Cause, Side::Device, largest(Query, Cause.Path, Cause.Bytes), once());
  if (Cause.Request && !Found.SentBack && !Found.CountsOnLoop)
    Waste.Fix = retype(Cause, formOf(false, Cause.Request->From));
  return Waste;
}

} // namespace

void findUnneededCopiesIn(TimelineQuery &Query, Findings &Out) {
  reportIfAlways(
      Query, Query.all(Receive, Side::Device),
      [&](const Event &Copy) { return judge(Query, Copy); }, Out);
}

} // namespace offload::residency
