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

/// The trips of \p Loop on which the host's code touches \p Target, as far as tests such as
/// `step % 100 == 0` pick them.
Expr tripsThatTouch(const ir::Loop &Loop, const ir::Object *Target) {
  Expr Trips = 0;
  ir::walk(Loop.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    const auto *Skipped = At.back()->as<ir::Opaque>();
    if ((Touch && Touch->At.Target == Target) ||
        (Skipped && llvm::is_contained(Skipped->Reads, Target))) {
      Expr Chosen = 1;
      for (const auto [Parent, Child] : llvm::zip(At, At.drop_front()))
        if (const Expr Test = Parent->as<ir::Branch>() ? conditionFor(*Parent, *Child) : 1;
            Test.is(ExprKind::IsZero) && Test.loops() == loopBit(Loop.Depth) && !Test.hasData())
          Chosen = Test;
      Trips = either(Trips, Chosen);
    }
    return Trips != 1 && !isKernel(*At.back());
  });
  return Trips;
}

/// The trips of \p Loop on which something may read the host's side of what \p Download writes.
Expr tripsThatRead(const TimelineQuery &Query, const Event &Download, const ir::Node &Loop) {
  bool HasCode = false;
  for (const Event &Other : Query.Events.of(Download.Target)) {
    if (!llvm::is_contained(Other.Path, &Loop) ||
        (Other.Kind != Unfollowed &&
         (Other.On != Side::Host || (Other.Kind == Receive && Other.Cause == Download.Cause))))
      continue;
    if (Other.Kind != Use || Other.Written || Other.Kernel ||
        !Query.Table.Shared.of(Other.Target).empty())
      return 1;
    HasCode = true;
  }
  return HasCode ? tripsThatTouch(*Loop.as<ir::Loop>(), Download.Target) : 0;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Download) {
  const DataOp &Cause = *Download.Cause;
  const Trip *Later = Download.During;
  if (!Later || Later->isEarly() || copiesVariable(Cause) || Cause.isTracked() ||
      Download.guardedLoops() || Download.VariesWith || !Cause.Host.Row.empty() ||
      !Cause.Device.Target || !Query.isWrittenOnDevice(Cause.Device.Target))
    return std::nullopt;
  for (const auto [Parent, Child] : llvm::zip(Cause.Path, llvm::drop_begin(Cause.Path)))
    if (Parent->as<ir::Branch>() &&
        (conditionFor(*Parent, *Child).loops() & loopBit(Later->loop().Depth)))
      return std::nullopt;
  const Expr Read = tripsThatRead(Query, Download, *Later->Loop);
  if (Read == 1)
    return std::nullopt;
  Finding Waste = findingAt(
      FindingId::TransferInLoop, Cause,
      quoted(Cause.name()) + " is copied back on every trip, but the host reads " +
          (Read == 0 ? "none of it before the next copy replaces it" : "it on only some of them"));
  Waste.Notes.push_back(
      {Later->Loop->Where, Read == 0 ? "only the last trip of this loop needs the copy"
                                     : "copy it on those trips of this loop, and on the last"});
  const Expr Repeats =
      both(negation(Read), negation(equal(Later->loop().Counter, firstTrip(Later->loop()))));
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
