// Solving a loop that has been walked: its recurrences, its trips and its counter.

#include "analyzer/evaluate/Clock.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/walk/LoopWalk.h"

namespace offload::evaluate {

using Kind = ir::StmtKind;

Rewriter LoopWalk::replacer() const {
  return Rewriter(
      [this](const Expr &Atom) {
        auto Known = Solved.find(Atom);
        return Known == Solved.end() ? std::nullopt : std::optional(Known->second);
      },
      loopBit(Space.Depth));
}

/// What the loop does not write is as it was before.
void LoopWalk::solveUnwrittenVersions() {
  for (const auto &[Key, Placeholder] : Seen.Versions) {
    const Contents *Changed = AtEnd.find(Key.first);
    const bool OnExit = llvm::any_of(
        Exits, [&](const Exit &Exit) { return Exit.Changed.find(Key.first) != nullptr; });
    if ((!Changed || Changed->Versions[Key.second].Made < Seen.Entry) && (ReachesEnd || !OnExit))
      Solved[Placeholder] = Mem.version(Walk.Objects[Key.first], Key.second);
  }
}

void LoopWalk::solveLoop() {
  solveUnwrittenVersions();
  Rewriter Unwritten = replacer();
  for (auto [Entry, Recurrence] : llvm::zip(Scalars, Recurrences)) {
    const Carried &Scalar = Entry.second;
    Recurrence.Next = Unwritten(Recurrence.Next);
    if (Scalar.Kind != Carried::Form::Placeholder)
      Recurrence = {Walk.Names.data("unsolved", loopBit(Space.Depth)), 0,
                    Walk.Names.data("unsolved", loopBit(Space.Depth))};
    else if (Scalar.Ty.isPointer())
      Recurrence = {Scalar.Head, 0, Recurrence.Next - Scalar.First.Sym};
    Recurrence.Ty = Scalar.Ty;
  }
  const bool IsIndexed = Subject.Kind == Kind::ParallelFor;
  if (IsIndexed)
    for (Recurrence &Recurrence : Recurrences)
      Recurrence.Next = substitute(Recurrence.Next, Made.Counter, Made.Begin + Space.Trip);
  // Only where they steer a device: as a closed form, a flag would no longer keep a loop serial.
  if (!Walk.InKernel && Walk.frame().Running->ReachesDevice)
    solveFlags(Recurrences, Space, Walk.Maths);
  solve(Recurrences, Unwritten(Test), Space);
  const Expr Tested = Test == 1 ? Again : Test;
  const Expr TestAtStart = Unwritten(Test), TestAtEnd = Unwritten(Again);
  Test = closeOver(solveByListing(Recurrences, TestAtStart, Space), Recurrences, Space.Depth);
  Again = closeOver(TestAtEnd, Recurrences, Space.Depth);

  if (IsIndexed) {
    TripInCounter = Made.Counter - Made.Begin;
  } else {
    Expr Starts = Test, GoesOn = Again;
    moveFlagTests(Recurrences, Starts, GoesOn, Space.Depth);
    TripCount Count = countTrips(Starts, GoesOn, Space);
    stepOnNumbers(Count, TestAtStart, TestAtEnd);
    chooseCounter(Count, Tested);
  }
  Solved[Space.Trip] = TripInCounter;
  for (const Recurrence &Recurrence : Recurrences)
    if (Recurrence.Closed)
      Solved[Recurrence.Head] = substitute(*Recurrence.Closed, Space.Trip, TripInCounter);
}

/// Where the trips, or an integer that the loop leaves, have no closed form.
void LoopWalk::stepOnNumbers(TripCount &Count, const Expr &TestAtStart, const Expr &TestAtEnd) {
  auto IsOpen = [](const Recurrence &Recurrence) {
    return !Recurrence.Closed && !Recurrence.First.loops() &&
           !Recurrence.Next.mentions(Symbol::Role::Array);
  };
  auto Steers = [&](const Recurrence &Recurrence) {
    return IsOpen(Recurrence) &&
           (contains(TestAtStart, Recurrence.Head) || contains(TestAtEnd, Recurrence.Head));
  };
  const bool LacksTrips = !Count.Most || (Count.StopsEarly && llvm::any_of(Recurrences, Steers));
  const bool LacksResult =
      !Count.StopsEarly && llvm::any_of(Recurrences, [&](const Recurrence &Recurrence) {
        return Recurrence.Ty.isInteger() && IsOpen(Recurrence);
      });
  if (!LacksTrips && !LacksResult)
    return;
  OnNumbers =
      stepThrough(Recurrences, TestAtStart, TestAtEnd,
                  LacksTrips ? MaxTripsCounted : MaxTripsForValues, Walk.Maths, Walk.Tree.Sizes);
  if (!OnNumbers && LacksTrips)
    OnNumbers = countClockSteps(Recurrences, TestAtStart, TestAtEnd, Walk.Maths, Walk.Tree.Sizes);
  if (!OnNumbers || !LacksTrips)
    return;
  const Expr Trips =
      steppedSize(OnNumbers->Trips, "trips_" + llvm::Twine(Walk.Here.Line), ir::SizeType);
  Count = {OnNumbers->IsLimit && Count.Most ? min(*Count.Most, Trips) : Trips,
           OnNumbers->IsLimit || !Exits.empty()};
}

/// A number that rests on sizes is a size itself, so that no formula passes it off as a constant.
Expr LoopWalk::steppedSize(const Expr &Number, const llvm::Twine &Name, ir::Type Ty) {
  if (!OnNumbers->UsesSizes)
    return Number;
  Expr Size = Walk.Names.external(Name, Ty, 0, Walk.Here);
  Walk.Tree.Sizes.bind(Size, {constantTerm(Number), {Walk.Here, "is computed by this loop"}});
  return Size;
}

/// For a test such as `next < count`, whose sides close in on each other by irregular steps.
void LoopWalk::noteLikelyTrips(const Expr &Trips, const Expr &Tested) {
  if (!Walk.guessesCounts() || !Tested.is(ExprKind::NonNegative))
    return;
  const Expr Distance = Tested.operand(0) + 1;
  std::vector<LikelyCounts::Step> Steps;
  for (const Recurrence &Own : Recurrences)
    if (contains(Distance, Own.Head))
      Steps.push_back({Own.Head, Own.Next});
  Walk.Likely.noteTrips(Trips, Distance, std::move(Steps));
}

void LoopWalk::chooseCounter(const TripCount &Count, const Expr &Tested) {
  Expr Trips;
  if (Count.Most) {
    Trips = *Count.Most;
  } else {
    const std::string Name = "trips_" + std::to_string(Walk.Here.Line);
    Trips = Expr(Walk.Names.make(Symbol::Role::Trips, Name, Mem.loops(), Walk.Here));
    Walk.Namer.trips(Trips);
    noteLikelyTrips(Trips, Tested);
  }
  if (!Count.Most || Count.StopsEarly) {
    const Location Where = Exits.empty() ? Walk.Here : Exits.front().Where;
    Made.StopsEarly = {Where, Count.Most ? "the data decides when this loop ends"
                                         : "nothing in the source limits the trips of this loop"};
  }

  // The source's own counter keeps subscripts and triangles as they were written.
  Made.Counter = TripInCounter = Space.Trip;
  Made.End = Trips;
  for (const auto &[Entry, Recurrence] : llvm::zip(Scalars, Recurrences)) {
    const Expr Step = Recurrence.Closed ? *Recurrence.Closed - Recurrence.First : 0;
    const bool Rises = Step == Space.Trip;
    if (!Entry.second.Ty.isInteger() || (!Rises && (Step != -Space.Trip || !Count.Most)) ||
        !contains(Tested, Recurrence.Head))
      continue;
    Made.Counter = Expr(Walk.Names.make(Symbol::Role::Counter, Recurrence.Head.symbol()->Name,
                                        loopBit(Space.Depth), Walk.Here));
    Made.Descending = !Rises;
    Made.Begin = Rises ? Recurrence.First : Recurrence.First - Trips + 1;
    Made.End = Rises ? Recurrence.First + Trips : Recurrence.First + 1;
    TripInCounter = Rises ? Made.Counter - Recurrence.First : Recurrence.First - Made.Counter;
    return;
  }
}

} // namespace offload::evaluate
