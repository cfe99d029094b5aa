//===- UnneededCopyOut.cpp - Unchanged values are fetched -----------------===//
//
//     map(tofrom: x[0:n])      ->      map(to: x[0:n])
//     y[i] = x[i];
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using enum EventKind;

/// Whether \p Upload sent the same host bytes to the same place that \p Download fetches them from.
bool isWayThere(const DataOp &Upload, const DataOp &Download) {
  return !Upload.WithinDevice && Upload.Host.Target == Download.Host.Target &&
         Upload.Host.Offset - Upload.Device.Offset == Download.Host.Offset - Download.Device.Offset;
}

/// The upload or the mapping since which the device has not written what \p Copy fetches.
const Event *unchangedSince(TimelineQuery &Query, const Event &Copy) {
  const Event *Since = nullptr;
  Query.look(Copy, Look::Back, [&](const EventView &Earlier) {
    const Event &Seen = Earlier.Seen;
    if (Seen.On != Side::Device || (Seen.Kind == Use && !Seen.Written))
      return Then::GoOn;
    if (Seen.Kind == Use)
      return Seen.Switched || Query.mayMeet(Earlier.Does.Writes, Copy.Does.Reads) ? Then::Stop
                                                                                  : Then::GoOn;
    if (Seen.Kind != Receive && Seen.Kind != Begin)
      return Then::GoOn;
    if (!Seen.Cause || !isWayThere(*Seen.Cause, *Copy.Cause))
      return Then::Stop;
    if (Earlier.Happens != Chance::Certain || !Query.covers(Earlier.Does.Writes, Copy.Does.Reads))
      return Then::GoOn;
    Since = &Seen;
    return Then::Stop;
  });
  return Since;
}

/// A buffer comes back because of the last accessor that was allowed to write it.
const DataOp &askerOf(const TimelineQuery &Query, const DataOp &Copy) {
  const DataOp *Asker = &Copy;
  for (const DataOp &Step : llvm::make_second_range(Query.Table.Steps)) {
    if (&Step == &Copy || !Copy.isTracked())
      break;
    if (Step.is(ir::MapRequest::Phase::AcquireOnDevice) && Step.Request->From &&
        Step.Device.Target == Copy.Device.Target)
      Asker = &Step;
  }
  return *Asker;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  if (isImplicitScalar(Cause))
    return std::nullopt;
  const Event *Since = unchangedSince(Query, Copy);
  // If the host has changed its own, the copy brings the old values back.
  if (!Since || Query.mayHappenBetween(*Since, Copy, Cause.Host.Target, [&](const EventView &View) {
        return View.Seen.On == Side::Host && View.Does.Writes.root() &&
               (View.Seen.Kind != Receive || !isWayThere(*View.Seen.Cause, Cause) ||
                View.Seen.Cause->Device.Target != Copy.Target);
      }))
    return std::nullopt;

  const DataOp &Asker = askerOf(Query, Cause);
  Finding Waste =
      findingAt(FindingId::UnneededCopyOut, Asker,
                quoted(Asker.name()) + " is copied back, but the device never writes it");
  if (Cause.Request && Cause.Request->Implicit)
    Waste.Notes.push_back({Cause.node().Where, "no clause names it, so it is copied both ways"});
  else if (Since->node().Where != Cause.node().Where)
    Waste.Notes.push_back({Since->node().Where, "it is unchanged since it got there, here"});
  Waste.Cost = costOf(&Cause, Side::Host, largest(Query, Cause.Path, Cause.Bytes), once());
  if (Cause.Request && !Cause.isTracked())
    Waste.Fix = retype(Cause, formOf(Cause.Request->To, false));
  return Waste;
}

} // namespace

void findUnneededCopiesOut(TimelineQuery &Query, Findings &Out) {
  reportIfAlways(
      Query, Query.all(Send, Side::Device), [&](const Event &Copy) { return judge(Query, Copy); },
      Out);
}

} // namespace offload::residency
