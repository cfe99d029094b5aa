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

/// Whether the same copy is made on a trip before \p Loop.
bool wasMadeBefore(Inquiry &Ask, const Event &Copy, const Trip &Loop) {
  bool Found = false;
  Ask.look(Copy, Look::Back, [&](const Sight &Each) {
    Found = Each.is(Receive, Side::Device) && Each.Seen.Cause == Copy.Cause &&
            !isWithin(Each.Seen.During, &Loop);
    return Found || !llvm::is_contained(Each.Seen.Path, Loop.Loop) ? Then::Stop : Then::GoOn;
  });
  return Found;
}

/// Whether the data may change on either side between two executions of one copy.
bool mayChangeBetween(Inquiry &Ask, const Event &Before, const Event &Copy) {
  const Step &Cause = *Copy.Cause;
  return llvm::any_of(std::array{Side::Host, Side::Device}, [&](Side Where) {
    const auto Part = polyhedral::ByteSet::interval(Cause.end(Where), Cause.Bytes);
    return Ask.mayHappenBetween(Before, Copy, Cause.end(Where).Target, [&](const Sight &Each) {
      const Step *Other = Each.Seen.Cause;
      // A map moves the same values, and device storage that is made anew gets them again.
      if (Each.Seen.On != Where || (Other && (Other->Request || Other == &Cause)) ||
          (Where == Side::Device && (Each.Seen.Is == Begin || Each.Seen.Is == End)))
        return false;
      return (Each.Seen.Switched && Each.Seen.Written) || Ask.mayMeet(Each.Does.Writes, Part);
    });
  });
}

/// The trip around \p Loop during which \p Inside happens.
const Trip *tripAround(const ir::Node *Loop, const Event &Inside) {
  const Trip *Each = Inside.During;
  while (Each->Loop != Loop)
    Each = Each->Outer;
  return Each->Outer;
}

/// Whether the data of \p Copy may change in any run of \p Loop. Two trips are not enough to look
/// at, since it may do so on only one turn of this loop, or of one around it.
bool mayChangeIn(Inquiry &Ask, const Event &Copy, const ir::Node *Loop) {
  const std::vector<const Event *> Copies = Ask.repeatsOf(Copy);
  for (const auto [Before, Next] : llvm::zip(Copies, llvm::drop_begin(Copies)))
    if (tripAround(Loop, *Before) == tripAround(Loop, *Next) &&
        mayChangeBetween(Ask, *Before, *Next))
      return true;
  return false;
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
  if ((Moves & loopsFrom(Loop->loop().Depth)) || !wasMadeBefore(Ask, Copy, *Loop) ||
      mayChangeIn(Ask, Copy, Loop->Loop))
    return std::nullopt;

  // A tracked buffer is sent again because it is made again.
  const Step &Blamed =
      Cause.isTracked() && Cause.MappedBy ? *Ask.Book.find(*Cause.MappedBy) : Cause;
  Finding Waste = findingAt(
      "transfer-in-loop", Blamed,
      quoted(Blamed.name()) + " is copied to the device on every trip, though it does not change");
  Waste.Notes.push_back({Loop->Loop->Where, "nothing in this loop writes it"});
  Waste.Cost =
      costOfUploads(Ask, Cause, negation(equal(Loop->loop().Counter, firstTrip(Loop->loop()))));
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
