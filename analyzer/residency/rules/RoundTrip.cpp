//===- RoundTrip.cpp - Data comes home only to be sent out again ----------===//
//
//                                      target data map(from: y[0:n]) {
//     target map(from: y[0:n])    ->     target map(from: y[0:n])
//     target map(to: y[0:n])             target map(to: y[0:n]) }
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/rules/Hoisting.h"

namespace offload::residency {
namespace {

using enum EventKind;

/// The download whose bytes \p Upload sends out again, with no host access to the array between.
const Event *downloadBefore(TimelineQuery &Query, const Event &Upload) {
  const Event *Found = nullptr;
  Query.look(Upload, Look::Back, [&](const EventView &View) {
    if (View.Seen.On != Side::Host)
      return Then::GoOn;
    if (View.Seen.Kind == Receive && View.Happens == Chance::Certain &&
        Query.covers(View.Does.Writes, Upload.Does.Reads))
      Found = &View.Seen;
    const bool Elsewhere = View.Seen.Cause && !Query.mayMeet(View.Does.Touched, Upload.Does.Reads);
    return Elsewhere ? Then::GoOn : Then::Stop;
  });
  return Found;
}

/// The loop that has \p Download on one trip and \p Upload on the next.
const ir::Node *loopBetween(const Event &Download, const Event &Upload) {
  for (const Trip *Trip = Upload.During; !isWithin(Download.During, Trip); Trip = Trip->Outer)
    if (!Trip->isFirst())
      return Trip->Loop;
  return nullptr;
}

/// The download that makes a round trip with \p Upload.
const Event *wayBackOf(TimelineQuery &Query, const Event &Upload) {
  const Event *Download = downloadBefore(Query, Upload);
  // Data that no kernel writes is reported as copied back in vain, or as sent on every trip.
  if (!Download || !Query.isWrittenOnDevice(Download->Cause->Device.Target))
    return nullptr;
  // If the device has moved on since, the upload restores a checkpoint.
  const bool Restores = Query.mayHappenBetween(
      *Download, Upload, Download->Cause->Device.Target,
      [](const EventView &View) { return View.is(Use, Side::Device) && View.Seen.Written; });
  return Restores ? nullptr : Download;
}

/// The host may need the data on some turns, or on all trips but the first. Those do not count.
ArrayTraffic costOfRoundTrips(TimelineQuery &Query, const Event &Upload) {
  Expr Wasted = 0, BothWays = 0;
  for (const Event *Ev : Query.repeatsOf(Upload))
    if (const Event *Download = wayBackOf(Query, *Ev)) {
      Wasted = either(Wasted, standsFor(Ev->During));
      // Between trips the way back is wasted too. Otherwise the host may read those values later.
      if (loopBetween(*Download, *Ev))
        BothWays = either(BothWays, standsFor(Ev->During));
    }
  ArrayTraffic Cost = costOfUploads(Query, *Upload.Cause, Wasted);
  if (BothWays != 0) {
    const ArrayTraffic Back = costOfUploads(Query, *Upload.Cause, BothWays);
    Cost.BytesOut = Back.BytesIn;
    Cost.CopiesOut = Back.CopiesIn;
  }
  return Cost;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Upload) {
  const DataOp &Cause = *Upload.Cause;
  const Event *Download = copiesVariable(Cause) ? nullptr : wayBackOf(Query, Upload);
  if (!Download)
    return std::nullopt;

  Finding Waste = findingAt(FindingId::RoundTrip, Cause,
                            quoted(Cause.name()) +
                                " comes back from the device and is sent out again untouched");
  const ir::Node *Loop = loopBetween(*Download, Upload);
  Waste.Notes.push_back({placeOf(*Download->Cause),
                         Loop ? "it comes back here on the trip before" : "it comes back here"});
  Waste.Cost = costOfRoundTrips(Query, Upload);
  Waste.CostIsPer = Finding::Per::Call;
  Waste.Fix = hoistOutOfLoop(Query, Upload);
  return Waste;
}

} // namespace

void findRoundTrips(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(Send, Side::Host), [&](const Event &Copy) { return judge(Query, Copy); },
      Out);
}

} // namespace offload::residency
