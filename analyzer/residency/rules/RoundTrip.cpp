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

using enum Event::Kind;

/// The download whose bytes \p Upload sends out again, with no host access to the array between.
const Event *downloadBefore(Inquiry &Ask, const Event &Upload) {
  const Event *Found = nullptr;
  Ask.look(Upload, Look::Back, [&](const Sight &Each) {
    if (Each.Seen.On != Side::Host)
      return Then::GoOn;
    if (Each.Seen.Is == Receive && Each.Happens == Chance::Certain &&
        Ask.covers(Each.Does.Writes, Upload.Does.Reads))
      Found = &Each.Seen;
    const bool Elsewhere = Each.Seen.Cause && !Ask.mayMeet(Each.Does.Touched, Upload.Does.Reads);
    return Elsewhere ? Then::GoOn : Then::Stop;
  });
  return Found;
}

/// The loop that has \p Download on one trip and \p Upload on the next.
const ir::Node *loopBetween(const Event &Download, const Event &Upload) {
  for (const Trip *Each = Upload.During; !isWithin(Download.During, Each); Each = Each->Outer)
    if (!Each->isFirst())
      return Each->Loop;
  return nullptr;
}

/// The download that makes a round trip with \p Upload.
const Event *wayBackOf(Inquiry &Ask, const Event &Upload) {
  const Event *Download = downloadBefore(Ask, Upload);
  // Data that no kernel writes is reported as copied back in vain, or as sent on every trip.
  if (!Download || !Ask.isWrittenOnDevice(Download->Cause->Device.Target))
    return nullptr;
  // If the device has moved on since, the upload restores a checkpoint.
  const bool Restores = Ask.mayHappenBetween(
      *Download, Upload, Download->Cause->Device.Target,
      [](const Sight &Each) { return Each.is(Use, Side::Device) && Each.Seen.Written; });
  return Restores ? nullptr : Download;
}

/// The host may need the data on some turns, or on all trips but the first. Those do not count.
ArrayTraffic costOfRoundTrips(Inquiry &Ask, const Event &Upload) {
  Expr Wasted = 0, BothWays = 0;
  for (const Event *Each : Ask.repeatsOf(Upload))
    if (const Event *Download = wayBackOf(Ask, *Each)) {
      Wasted = either(Wasted, standsFor(Each->During));
      // Between trips the way back is wasted too. Otherwise the host may read those values later.
      if (loopBetween(*Download, *Each))
        BothWays = either(BothWays, standsFor(Each->During));
    }
  ArrayTraffic Cost = costOfUploads(Ask, *Upload.Cause, Wasted);
  if (BothWays != 0) {
    const ArrayTraffic Back = costOfUploads(Ask, *Upload.Cause, BothWays);
    Cost.BytesOut = Back.BytesIn;
    Cost.CopiesOut = Back.CopiesIn;
  }
  return Cost;
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Upload) {
  const Step &Cause = *Upload.Cause;
  const Event *Download = copiesVariable(Cause) ? nullptr : wayBackOf(Ask, Upload);
  if (!Download)
    return std::nullopt;

  Finding Waste = findingAt("round-trip", Cause,
                            quoted(Cause.name()) +
                                " comes back from the device and is sent out again untouched");
  const ir::Node *Loop = loopBetween(*Download, Upload);
  Waste.Notes.push_back({placeOf(*Download->Cause),
                         Loop ? "it comes back here on the trip before" : "it comes back here"});
  Waste.Cost = costOfRoundTrips(Ask, Upload);
  Waste.CostIsPer = Finding::Per::Call;
  Waste.Fix = hoistOutOfLoop(Ask, Upload);
  return Waste;
}

} // namespace

void findRoundTrips(Inquiry &Ask, Findings &Out) {
  reportIfEver(
      Ask, Ask.all(Send, Side::Host), [&](const Event &Copy) { return judge(Ask, Copy); }, Out);
}

} // namespace offload::residency
