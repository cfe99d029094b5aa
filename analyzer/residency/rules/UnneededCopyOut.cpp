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

using enum Event::Kind;

/// Whether \p Upload sent the same host bytes to the same place that \p Download fetches them from.
bool isWayThere(const Step &Upload, const Step &Download) {
  return !Upload.WithinDevice && Upload.Host.Target == Download.Host.Target &&
         Upload.Host.Offset - Upload.Device.Offset == Download.Host.Offset - Download.Device.Offset;
}

/// The upload or the mapping since which the device has not written what \p Copy fetches.
const Event *unchangedSince(Inquiry &Ask, const Event &Copy) {
  const Event *Since = nullptr;
  Ask.look(Copy, Look::Back, [&](const Sight &Earlier) {
    const Event &Seen = Earlier.Seen;
    if (Seen.On != Side::Device || (Seen.Is == Use && !Seen.Written))
      return Then::GoOn;
    if (Seen.Is == Use)
      return Seen.Switched || Ask.mayMeet(Earlier.Does.Writes, Copy.Does.Reads) ? Then::Stop
                                                                                : Then::GoOn;
    if (Seen.Is != Receive && Seen.Is != Begin)
      return Then::GoOn;
    if (!Seen.Cause || !isWayThere(*Seen.Cause, *Copy.Cause))
      return Then::Stop;
    if (Earlier.Happens != Chance::Certain || !Ask.covers(Earlier.Does.Writes, Copy.Does.Reads))
      return Then::GoOn;
    Since = &Seen;
    return Then::Stop;
  });
  return Since;
}

/// A buffer comes back because of the last accessor that was allowed to write it.
const Step &askerOf(const Inquiry &Ask, const Step &Copy) {
  const Step *Asker = &Copy;
  for (const Step &Each : llvm::make_second_range(Ask.Book.Steps)) {
    if (&Each == &Copy || !Copy.isTracked())
      break;
    if (Each.is(ir::MapRequest::Phase::AcquireOnDevice) && Each.Request->From &&
        Each.Device.Target == Copy.Device.Target)
      Asker = &Each;
  }
  return *Asker;
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Copy) {
  const Step &Cause = *Copy.Cause;
  if (isImplicitScalar(Cause))
    return std::nullopt;
  const Event *Since = unchangedSince(Ask, Copy);
  // If the host has changed its own, the copy brings the old values back.
  if (!Since || Ask.mayHappenBetween(*Since, Copy, Cause.Host.Target, [&](const Sight &Each) {
        return Each.Seen.On == Side::Host && Each.Does.Writes.root() &&
               (Each.Seen.Is != Receive || !isWayThere(*Each.Seen.Cause, Cause) ||
                Each.Seen.Cause->Device.Target != Copy.Target);
      }))
    return std::nullopt;

  const Step &Asker = askerOf(Ask, Cause);
  Finding Waste =
      findingAt("unneeded-copy-out", Asker,
                quoted(Asker.name()) + " is copied back, but the device never writes it");
  if (Cause.Request && Cause.Request->Implicit)
    Waste.Notes.push_back({Cause.node().Where, "no clause names it, so it is copied both ways"});
  else if (Since->node().Where != Cause.node().Where)
    Waste.Notes.push_back({Since->node().Where, "it is unchanged since it got there, here"});
  Waste.Cost = costOf(&Cause, Side::Host, largest(Ask, Cause.Path, Cause.Bytes), once());
  if (Cause.Request && !Cause.isTracked())
    Waste.Fix = retype(Cause, formOf(Cause.Request->To, false));
  return Waste;
}

} // namespace

void findUnneededCopiesOut(Inquiry &Ask, Findings &Out) {
  reportIfAlways(
      Ask, Ask.all(Send, Side::Device), [&](const Event &Copy) { return judge(Ask, Copy); }, Out);
}

} // namespace offload::residency
