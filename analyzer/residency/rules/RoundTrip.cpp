//===- RoundTrip.cpp - Data comes home only to be sent out again ----------===//
//
//                                      target data map(from: y[0:n]) {
//     target map(from: y[0:n])    ->     target map(from: y[0:n])
//     target map(to: y[0:n])             target map(to: y[0:n]) }
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/rules/Hoisting.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

using enum Event::Kind;

/// A condition such as t % 2 == 0, with which buffers take turns.
bool isPeriodic(const Expr &Condition) {
  const Expr Test = Condition.is(Expr::Kind::Not) ? Condition.operand(0) : Condition;
  return Test.is(Expr::Kind::IsZero) &&
         (Test.operand(0) - constantTerm(Test.operand(0))).is(Expr::Kind::Mod);
}

/// Whether all the guards of \p Subject that vary with \p Loop hold on trip \p Number.
std::optional<bool> runsOnTrip(const Event &Subject, const ir::Node &Loop, int64_t Number) {
  const auto &Repeated = *Loop.as<ir::Loop>();
  Expr All = 1;
  for (const Guard *Each = Subject.If; Each; Each = Each->Outer)
    if (Each->On && Each->On->Loop == &Loop && Each->Is == Guard::Odds::Open) {
      if (!isPeriodic(Each->Condition))
        return std::nullopt;
      All = both(All, substitute(Each->Condition, Repeated.Counter, Repeated.Begin + Number));
    }
  return All.constant() ? std::optional(All == 1) : std::nullopt;
}

/// Sharpens the chance of an event of the trip just before that of \p Upload, for swapped buffers.
Chance chanceInTurns(const Sight &Earlier, const Event &Upload) {
  constexpr int64_t LongestPeriod = 6;
  const Trip *Before = Earlier.Seen.During, *Now = Upload.During;
  if (Earlier.Happens != Chance::Possible || !Before || !Now || Before == Now ||
      Before->Loop != Now->Loop || Before->Outer != Now->Outer ||
      Now->Loop->as<ir::Loop>()->Descending)
    return Earlier.Happens;
  bool Always = true, Never = true;
  for (int64_t Number = 1; Number <= LongestPeriod; ++Number)
    if (runsOnTrip(Upload, *Now->Loop, Number) != false) {
      const auto Runs = runsOnTrip(Earlier.Seen, *Now->Loop, Number - 1);
      Always &= Runs == true;
      Never &= Runs == false;
    }
  for (const Guard *Each = Earlier.Seen.If; Each; Each = Each->Outer)
    if (const Guard Alone{nullptr, Each->Condition, Each->On, Each->Is}; Each->On != Before)
      Always &= chanceOf(&Alone, Upload.If) == Chance::Certain;
  return Never ? Chance::Never : Always ? Chance::Certain : Chance::Possible;
}

/// The download whose bytes \p Upload sends out again, with no host access to the array between.
const Event *downloadBefore(Inquiry &Ask, const Event &Upload) {
  const Event *Found = nullptr;
  Ask.look(Upload, Look::Back, [&](const Sight &Each) {
    const Chance Happens = chanceInTurns(Each, Upload);
    if (Each.Seen.On != Side::Host || Happens == Chance::Never)
      return Then::GoOn;
    if (Each.Seen.Is == Receive && Happens == Chance::Certain &&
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
    if (!Each->IsFirst)
      return Each->Loop;
  return nullptr;
}

/// Data that no kernel writes is reported as copied back in vain, or as sent on every trip.
bool isEverWritten(Inquiry &Ask, const ir::Object *Target) {
  return llvm::any_of(Ask.Events.of(Target),
                      [](const Event &Each) { return Each.is(Use, Side::Device) && Each.Written; });
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Upload) {
  const Step &Cause = *Upload.Cause;
  const Event *Download = copiesVariable(Cause) ? nullptr : downloadBefore(Ask, Upload);
  if (!Download || !isEverWritten(Ask, Download->Cause->Device.Target))
    return std::nullopt;
  // If the device has moved on since, the upload restores a checkpoint.
  if (Ask.mayHappenBetween(
          *Download, Upload, Download->Cause->Device.Target,
          [](const Sight &Each) { return Each.is(Use, Side::Device) && Each.Seen.Written; }))
    return std::nullopt;

  Finding Waste = findingAt("round-trip", Cause,
                            quoted(Cause.name()) +
                                " comes back from the device and is sent out again untouched");
  const ir::Node *Loop = loopBetween(*Download, Upload);
  Waste.Notes.push_back({placeOf(*Download->Cause),
                         Loop ? "it comes back here on the trip before" : "it comes back here"});
  Waste.Cost = costOfRepeats(Ask, Cause, Side::Device, Loop);
  Waste.CostIsPer = Finding::Per::Call;
  // Between trips the way back is wasted too. Otherwise the host may read those values later.
  if (Loop) {
    Waste.Cost->BytesOut = Waste.Cost->BytesIn;
    Waste.Cost->CopiesOut = Waste.Cost->CopiesIn;
  }
  Waste.Fix = hoistOutOfLoop(Ask, Upload);
  return Waste;
}

} // namespace

void findRoundTrips(Inquiry &Ask, Findings &Out) {
  reportIfEver(
      Ask, Ask.all(Send, Side::Host), [&](const Event &Copy) { return judge(Ask, Copy); }, Out);
}

} // namespace offload::residency
