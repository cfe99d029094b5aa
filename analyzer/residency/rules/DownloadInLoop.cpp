//===- DownloadInLoop.cpp - Results are fetched, and replaced unread ------===//
//
//     for (t...) {                     for (t...)
//       step(d);               ->        step(d);
//       memcpy(h, d, n); }             memcpy(h, d, n);
//
// A download that the next trip sends out again is a round trip instead.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Declared.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Hoisting.h"

namespace offload::residency {
namespace {

using enum EventKind;

/// Whether anything in \p Loop may read the host's side of what \p Download writes.
bool isReadIn(const TimelineQuery &Query, const Event &Download, const ir::Node *Loop) {
  return llvm::any_of(Query.Events.of(Download.Target), [&](const Event &Other) {
    return llvm::is_contained(Other.Path, Loop) &&
           (Other.Kind == Unfollowed ||
            (Other.On == Side::Host && (Other.Kind != Receive || Other.Cause != Download.Cause)));
  });
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Download) {
  const DataOp &Cause = *Download.Cause;
  const Trip *Later = Download.During;
  if (!Later || Later->isEarly() || copiesVariable(Cause) || Cause.isTracked() ||
      Download.guardedLoops() || Download.VariesWith || !Cause.Host.Row.empty() ||
      !Cause.Device.Target || !Query.isWrittenOnDevice(Cause.Device.Target) ||
      isReadIn(Query, Download, Later->Loop))
    return std::nullopt;

  Finding Waste = findingAt(FindingId::TransferInLoop, Cause,
                            quoted(Cause.name()) +
                                " is copied back on every trip, but the host reads none of it "
                                "before the next copy replaces it");
  Waste.Notes.push_back({Later->Loop->Where, "only the last trip of this loop needs the copy"});
  const Expr Repeats = negation(equal(Later->loop().Counter, firstTrip(Later->loop())));
  Waste.Cost =
      costOf(&Cause, Side::Host, sumOverCopies(Query.Ctx, Cause, Side::Host, Cause.Bytes * Repeats),
             sumOverCopies(Query.Ctx, Cause, Side::Host, Repeats));
  Waste.CostIsPer = Finding::Per::Call;
  Waste.Fix = hoistOutOfLoop(Query, Download);
  return Waste;
}

} // namespace

void findDownloadsInLoops(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(Receive, Side::Host),
      [&](const Event &Download) { return judge(Query, Download); }, Out);
}

} // namespace offload::residency
