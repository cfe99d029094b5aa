// Solving a loop that has been walked: its recurrences, its trips and its counter.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/walk/LoopWalk.h"

namespace offload::evaluate {

using Kind = ir::Stmt::Kind;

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
    const bool OnExit = llvm::any_of(Exits, [&](const Evaluator::Exit &Each) {
      return Each.Changed.find(Key.first) != nullptr;
    });
    if ((!Changed || Changed->Versions[Key.second].Made < Seen.Entry) && (ReachesEnd || !OnExit))
      Solved[Placeholder] = Mem.version(Walk.Things[Key.first], Key.second);
  }
}

void LoopWalk::solveLoop() {
  solveUnwrittenVersions();
  Rewriter Unwritten = replacer();
  for (auto [Entry, Each] : llvm::zip(Scalars, Recurrences)) {
    const Carried &Scalar = Entry.second;
    Each.Next = Unwritten(Each.Next);
    if (Scalar.Is != Carried::Form::Placeholder)
      Each = {Walk.Names.data("unsolved", loopBit(Space.Depth)), 0,
              Walk.Names.data("unsolved", loopBit(Space.Depth))};
    else if (Scalar.Of.isPointer())
      Each = {Scalar.Head, 0, Each.Next - Scalar.First.Is};
    Each.Of = Scalar.Of;
  }
  const bool IsIndexed = Subject.Is == Kind::ParallelFor;
  if (IsIndexed)
    for (Recurrence &Each : Recurrences)
      Each.Next = substitute(Each.Next, Made.Counter, Made.Begin + Space.Trip);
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
    TripCount Count = countTrips(Test, Again, Space);
    stepOnNumbers(Count, TestAtStart, TestAtEnd);
    chooseCounter(Count, Tested);
  }
  Solved[Space.Trip] = TripInCounter;
  for (const Recurrence &Each : Recurrences)
    if (Each.Closed)
      Solved[Each.Head] = substitute(*Each.Closed, Space.Trip, TripInCounter);
}

/// Where the trips, or an integer that the loop leaves, have no closed form.
void LoopWalk::stepOnNumbers(TripCount &Count, const Expr &TestAtStart, const Expr &TestAtEnd) {
  auto IsOpen = [](const Recurrence &Each) {
    return !Each.Closed && !Each.First.loops() && !Each.Next.mentions(Symbol::Role::Array);
  };
  auto Steers = [&](const Recurrence &Each) {
    return IsOpen(Each) && (contains(TestAtStart, Each.Head) || contains(TestAtEnd, Each.Head));
  };
  const bool LacksTrips = !Count.Most || (Count.StopsEarly && llvm::any_of(Recurrences, Steers));
  const bool LacksResult =
      !Count.StopsEarly && llvm::any_of(Recurrences, [&](const Recurrence &Each) {
        return Each.Of.isInteger() && IsOpen(Each);
      });
  if (!LacksTrips && !LacksResult)
    return;
  OnNumbers =
      stepThrough(Recurrences, TestAtStart, TestAtEnd,
                  LacksTrips ? MaxTripsCounted : MaxTripsForValues, Walk.Maths, Walk.Tree.Sizes);
  if (!OnNumbers || !LacksTrips)
    return;
  const Expr Trips =
      steppedSize(OnNumbers->Trips, "trips_" + llvm::Twine(Walk.Here.Line), ir::SizeType);
  Count = {OnNumbers->IsLimit && Count.Most ? min(*Count.Most, Trips) : Trips,
           OnNumbers->IsLimit || !Exits.empty()};
}

/// A number that rests on sizes is a size itself, so that no formula passes it off as a constant.
Expr LoopWalk::steppedSize(const Expr &Number, const llvm::Twine &Name, ir::Type Of) {
  if (!OnNumbers->UsesSizes)
    return Number;
  Expr Size = Walk.Names.external(Name, Of, 0, Walk.Here);
  Walk.Tree.Sizes.bind(Size, {constantTerm(Number), {Walk.Here, "is computed by this loop"}});
  return Size;
}

void LoopWalk::chooseCounter(const TripCount &Count, const Expr &Tested) {
  Expr Trips;
  if (Count.Most) {
    Trips = *Count.Most;
  } else {
    const std::string Name = "trips_" + std::to_string(Walk.Here.Line);
    Trips = Expr(Walk.Names.make(Symbol::Role::Trips, Name, Mem.loops(), Walk.Here));
    Walk.Namer.trips(Trips);
  }
  if (!Count.Most || Count.StopsEarly) {
    const Location Where = Exits.empty() ? Walk.Here : Exits.front().Where;
    Made.StopsEarly = {Where, Count.Most ? "the data decides when this loop ends"
                                         : "nothing in the source limits the trips of this loop"};
  }

  // The source's own counter keeps subscripts and triangles as they were written.
  Made.Counter = TripInCounter = Space.Trip;
  Made.End = Trips;
  for (const auto &[Entry, Each] : llvm::zip(Scalars, Recurrences)) {
    const Expr Step = Each.Closed ? *Each.Closed - Each.First : 0;
    const bool Rises = Step == Space.Trip;
    if (!Entry.second.Of.isInteger() || (!Rises && (Step != -Space.Trip || !Count.Most)) ||
        !contains(Tested, Each.Head))
      continue;
    Made.Counter = Expr(Walk.Names.make(Symbol::Role::Counter, Each.Head.symbol()->Name,
                                        loopBit(Space.Depth), Walk.Here));
    Made.Descending = !Rises;
    Made.Begin = Rises ? Each.First : Each.First - Trips + 1;
    Made.End = Rises ? Each.First + Trips : Each.First + 1;
    TripInCounter = Rises ? Made.Counter - Each.First : Each.First - Made.Counter;
    return;
  }
}

} // namespace offload::evaluate
