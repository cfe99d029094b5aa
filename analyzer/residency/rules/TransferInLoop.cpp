//===- TransferInLoop.cpp - The same values are sent on every trip --------===//
//
//                                      target data map(to: x[0:n])
//     for (t...)                  ->   for (t...)
//       target map(to: x[0:n])           target map(to: x[0:n])
//
// If the device changes its copy, sending it again resets it, and is needed.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Hoisting.h"

namespace offload::residency {
namespace {

using enum EventKind;

/// Whether \p Copy is made on each trip of \p Loop that gets as far as its kernel.
bool isOnEveryTrip(const Event &Copy, const Trip &Loop) {
  const bool Allocates = Copy.Cause->Creates != 0 || Copy.Cause->isTracked();
  for (const Guard *Guard = Copy.If; Guard; Guard = Guard->Outer)
    if (Guard->On && isWithin(Guard->On, &Loop) && Guard->Likelihood == Guard::Odds::Open &&
        !(Allocates && Guard->Condition.hasData() && Loop.loop().StopsEarly))
      return false;
  return true;
}

/// Whether the same copy is made on a trip before \p Loop.
bool wasMadeBefore(TimelineQuery &Query, const Event &Copy, const Trip &Loop) {
  bool Found = false;
  Query.look(Copy, Look::Back, [&](const EventView &View) {
    Found = View.is(Receive, Side::Device) && View.Seen.Cause == Copy.Cause &&
            !isWithin(View.Seen.During, &Loop);
    return Found || !llvm::is_contained(View.Seen.Path, Loop.Loop) ? Then::Stop : Then::GoOn;
  });
  return Found;
}

/// Whether the data may change on either side between two executions of one copy.
bool mayChangeBetween(TimelineQuery &Query, const Event &Before, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  return llvm::any_of(std::array{Side::Host, Side::Device}, [&](Side Where) {
    const auto Part = polyhedral::ByteSet::interval(Cause.end(Where), Cause.Bytes);
    return Query.mayHappenBetween(
        Before, Copy, Cause.end(Where).Target, [&](const EventView &View) {
          const DataOp *Other = View.Seen.Cause;
          // A map moves the same values, and device storage that is made anew gets them again.
          if (View.Seen.On != Where || (Other && (Other->Request || Other == &Cause)) ||
              (Where == Side::Device && (View.Seen.Kind == Begin || View.Seen.Kind == End)))
            return false;
          return (View.Seen.Switched && View.Seen.Written) || Query.mayMeet(View.Does.Writes, Part);
        });
  });
}

/// The trip around \p Loop during which \p Inside happens.
const Trip *tripAround(const ir::Node *Loop, const Event &Inside) {
  const Trip *Trip = Inside.During;
  while (Trip->Loop != Loop)
    Trip = Trip->Outer;
  return Trip->Outer;
}

/// Whether the data of \p Copy may change in any run of \p Loop. Two trips are not enough to look
/// at, since it may do so on only one turn of this loop, or of one around it.
bool mayChangeIn(TimelineQuery &Query, const Event &Copy, const ir::Node *Loop) {
  const std::vector<const Event *> Copies = Query.repeatsOf(Copy);
  for (const auto [Before, Next] : llvm::zip(Copies, llvm::drop_begin(Copies)))
    if (tripAround(Loop, *Before) == tripAround(Loop, *Next) &&
        mayChangeBetween(Query, *Before, *Next))
      return true;
  return false;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  const Trip *Loop = Copy.During;
  while (Loop && Loop->isEarly())
    Loop = Loop->Outer;
  if (!Loop || copiesVariable(Cause) || Cause.WithinDevice || !Cause.Host.Target ||
      !Cause.Host.Row.empty() || !isOnEveryTrip(Copy, *Loop))
    return std::nullopt;
  const LoopMask Moves =
      Cause.Host.Offset.loops() | Cause.Device.Offset.loops() | Cause.Bytes.loops();
  if ((Moves & loopsFrom(Loop->loop().Depth)) || !wasMadeBefore(Query, Copy, *Loop) ||
      mayChangeIn(Query, Copy, Loop->Loop))
    return std::nullopt;

  // A tracked buffer is sent again because it is made again.
  const DataOp &Blamed =
      Cause.isTracked() && Cause.MappedBy ? *Query.Table.find(*Cause.MappedBy) : Cause;
  Finding Waste = findingAt(
      FindingId::TransferInLoop, Blamed,
      quoted(Blamed.name()) + " is copied to the device on every trip, though it does not change");
  Waste.Notes.push_back({Loop->Loop->Where, "nothing in this loop writes it"});
  Waste.Cost =
      costOfUploads(Query, Cause, negation(equal(Loop->loop().Counter, firstTrip(Loop->loop()))));
  Waste.CostIsPer = Finding::Per::Call;
  Waste.Fix = hoistOutOfLoop(Query, Copy);
  return Waste;
}

} // namespace

void findTransfersInLoops(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(Receive, Side::Device),
      [&](const Event &Copy) { return judge(Query, Copy); }, Out);
}

} // namespace offload::residency
