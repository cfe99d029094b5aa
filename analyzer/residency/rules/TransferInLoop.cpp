//===- TransferInLoop.cpp - The same values are sent on every trip --------===//
//
//                                      target data map(to: x[0:n])
//     for (t...)                  ->   for (t...)
//       target map(to: x[0:n])           target map(to: x[0:n])
//
// If the device changes its copy, sending it again resets it, and is needed.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/rules/Hoisting.h"

namespace offload::residency {
namespace {

using enum Event::Kind;

/// Whether \p Copy is made on each trip of \p Loop that gets as far as its kernel.
bool isOnEveryTrip(const Event &Copy, const Trip &Loop) {
  const bool Allocates = Copy.Cause->Creates != 0 || Copy.Cause->isTracked();
  for (const Guard *Each = Copy.If; Each; Each = Each->Outer)
    if (Each->On && isWithin(Each->On, &Loop) && Each->Is == Guard::Odds::Open &&
        !(Allocates && Each->Condition.hasData() && Loop.loop().StopsEarly))
      return false;
  return true;
}

/// The same copy on the trip before \p Loop, if the data has not changed on either side since.
const Event *sameCopyBefore(Inquiry &Ask, const Event &Copy, const Trip &Loop) {
  const Step &Cause = *Copy.Cause;
  const Event *Before = nullptr;
  Ask.look(Copy, Look::Back, [&](const Sight &Each) {
    if (Each.is(Receive, Side::Device) && Each.Seen.Cause == &Cause &&
        !isWithin(Each.Seen.During, &Loop))
      Before = &Each.Seen;
    return Before || !llvm::is_contained(Each.Seen.Path, Loop.Loop) ? Then::Stop : Then::GoOn;
  });
  if (!Before)
    return nullptr;
  for (const Side Where : {Side::Host, Side::Device}) {
    const auto Part = polyhedral::ByteSet::interval(Cause.end(Where), Cause.Bytes);
    const bool Changed =
        Ask.mayHappenBetween(*Before, Copy, Cause.end(Where).Target, [&](const Sight &Each) {
          const Step *Other = Each.Seen.Cause;
          // A map moves the same values, and device storage that is made anew gets them again.
          if (Each.Seen.On != Where || (Other && (Other->Request || Other == &Cause)) ||
              (Where == Side::Device && (Each.Seen.Is == Begin || Each.Seen.Is == End)))
            return false;
          return (Each.Seen.Switched && Each.Seen.Written) || Ask.mayMeet(Each.Does.Writes, Part);
        });
    if (Changed)
      return nullptr;
  }
  return Before;
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Copy) {
  const Step &Cause = *Copy.Cause;
  const Trip *Loop = Copy.During;
  while (Loop && Loop->isEarly())
    Loop = Loop->Outer;
  if (!Loop || copiesVariable(Cause) || Cause.WithinDevice || !Cause.Host.Target ||
      !Cause.Host.Row.empty() || !isOnEveryTrip(Copy, *Loop))
    return std::nullopt;
  const LoopMask Moves =
      Cause.Host.Offset.loops() | Cause.Device.Offset.loops() | Cause.Bytes.loops();
  if ((Moves & loopsFrom(Loop->loop().Depth)) || !sameCopyBefore(Ask, Copy, *Loop))
    return std::nullopt;

  // A tracked buffer is sent again because it is made again.
  const Step &Blamed =
      Cause.isTracked() && Cause.MappedBy ? *Ask.Book.find(*Cause.MappedBy) : Cause;
  Finding Waste = findingAt(
      "transfer-in-loop", Blamed,
      quoted(Blamed.name()) + " is copied to the device on every trip, though it does not change");
  Waste.Notes.push_back({Loop->Loop->Where, "nothing in this loop writes it"});
  Waste.Cost = costOfRepeats(Ask, Cause, Side::Device, Loop->Loop);
  Waste.CostIsPer = Finding::Per::Call;
  Waste.Fix = hoistOutOfLoop(Ask, Copy);
  return Waste;
}

} // namespace

void findTransfersInLoops(Inquiry &Ask, Findings &Out) {
  reportIfEver(
      Ask, Ask.all(Receive, Side::Device), [&](const Event &Copy) { return judge(Ask, Copy); },
      Out);
}

} // namespace offload::residency
