#include "analyzer/evaluate/Recurrences.h"
#include "analyzer/evaluate/Reductions.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::evaluate {

using Kind = ExprKind;

bool TripSpace::isFunctionOfTrip(const Expr &Value) const {
  bool Only = true;
  forEachAtom(Value, [&](const Expr &Atom) {
    if (!(Atom.loops() & loopBit(Depth)))
      return false;
    Only &= Atom == Trip || !Atom.symbol();
    return Only;
  });
  return Only;
}

Expr closeOver(const Expr &Value, llvm::ArrayRef<Recurrence> All, unsigned Depth) {
  return Rewriter(
      [&](const Expr &Atom) {
        const auto *Own = llvm::find_if(
            All, [&](const Recurrence &Recurrence) { return Recurrence.Head == Atom; });
        return Own == All.end() ? std::nullopt : Own->Closed;
      },
      loopBit(Depth))(Value);
}

llvm::SmallVector<size_t, 3> cycleOf(size_t Start, llvm::ArrayRef<Recurrence> All) {
  constexpr size_t MaxLength = 4; // Time steppers rotate two or three buffers.
  llvm::SmallVector<size_t, 3> Cycle{Start};
  while (Cycle.size() <= MaxLength) {
    const auto *Source = llvm::find_if(All, [&](const Recurrence &Recurrence) {
      return Recurrence.Head == All[Cycle.back()].Next;
    });
    if (Source == All.end())
      break;
    if (Source == &All[Start])
      return Cycle;
    Cycle.push_back(Source - All.begin());
  }
  return {};
}

Expr inTurn(llvm::ArrayRef<Expr> Values, const Expr &Trip) {
  const auto Count = static_cast<int64_t>(Values.size());
  Expr Chosen = Values.back();
  for (int64_t Turn = Count - 2; Turn >= 0; --Turn)
    Chosen = select(equal(mod(Trip, Count), Turn), Values[Turn], Chosen);
  return Chosen;
}

void solve(llvm::MutableArrayRef<Recurrence> All, const Expr &Test, const TripSpace &Space) {
  for (const auto &[Index, Recurrence] : llvm::enumerate(All))
    if (auto Cycle = cycleOf(Index, All); !Cycle.empty())
      Recurrence.Closed = inTurn(
          llvm::map_to_vector(Cycle, [&](size_t Other) { return All[Other].First; }), Space.Trip);

  for (bool Progress = true; Progress;) {
    Progress = false;
    for (Recurrence &Recurrence : All) {
      if (Recurrence.Closed || Recurrence.Next.hasAddress())
        continue;
      Expr Change = closeOver(Recurrence.Next - Recurrence.Head, All, Space.Depth);
      if (!Space.isFunctionOfTrip(Change))
        continue;
      // An inner loop adds max(0, its length).
      if (!Change.constant())
        Change = Space.Known.givenCounter(Space.Trip, 0, std::nullopt)
                     .given(closeOver(Test, All, Space.Depth))
                     .simplify(Change, /*Clamps=*/true);
      if (auto Total = sumOver(Change, Space.Trip, 0, Space.Trip)) {
        Recurrence.Closed = Recurrence.First + *Total;
        Progress = true;
      }
    }
  }
}

/// `while (at < end) at = min(at + step, end)` runs as if it had no clamp.
static Expr solveClamped(llvm::MutableArrayRef<Recurrence> All, const Expr &Test,
                         const TripSpace &Space) {
  auto Parts = conjuncts(Test);
  for (Recurrence &Recurrence : All)
    for (unsigned Side = 0; Side < 2 && !Recurrence.Closed && Recurrence.Next.is(Kind::Min);
         ++Side) {
      const Expr Step = Recurrence.Next.operand(Side) - Recurrence.Head,
                 End = Recurrence.Next.operand(1 - Side);
      auto *Limit = llvm::find(Parts, less(Recurrence.Head, End));
      if (Limit == Parts.end() || Step.smallConstant().value_or(0) <= 0 ||
          (End.loops() & loopBit(Space.Depth)))
        continue;
      Recurrence.Closed = min(Recurrence.First + Step * Space.Trip, max(End, Recurrence.First));
      *Limit = less(Recurrence.First + Step * Space.Trip, End);
      return allOf(Parts);
    }
  return Test;
}

static bool isOnlyAbout(const Expr &Value, const Recurrence &Own, const TripSpace &Space) {
  return contains(Value, Own.Head) &&
         !(substitute(Value, Own.Head, Own.First).loops() & loopBit(Space.Depth));
}

void solveFlags(llvm::MutableArrayRef<Recurrence> All, const TripSpace &Space, Arithmetic &Maths) {
  constexpr size_t MaxValues = 3;
  for (Recurrence &Recurrence : All) {
    if (Recurrence.Closed || !Recurrence.First.constant() ||
        !isOnlyAbout(Recurrence.Next, Recurrence, Space))
      continue;
    llvm::SmallVector<Expr, MaxValues + 1> Values{Recurrence.First};
    while (!Recurrence.Closed && Values.size() <= MaxValues && Values.back().constant()) {
      const Expr Next =
          Maths.recompute(substitute(Recurrence.Next, Recurrence.Head, Values.back()));
      if (Next == Recurrence.First)
        Recurrence.Closed = inTurn(Values, Space.Trip);
      else if (Values.size() == 2 && Next == Values.back())
        Recurrence.Closed = select(isZero(Space.Trip), Recurrence.First, Next);
      Values.push_back(Next);
    }
  }
}

Expr solveByListing(llvm::MutableArrayRef<Recurrence> All, const Expr &Test,
                    const TripSpace &Space) {
  constexpr int64_t MaxTrips = 40; // Enough for a 32-bit counter that doubles.
  if (Expr Unclamped = solveClamped(All, Test, Space); Unclamped != Test)
    return Unclamped;
  for (Recurrence &Recurrence : All) {
    auto IsOnlyAbout = [&](const Expr &Value) { return isOnlyAbout(Value, Recurrence, Space); };
    auto Parts = conjuncts(Test);
    auto *Limit = llvm::find_if(Parts, IsOnlyAbout);
    if (Recurrence.Closed || Limit == Parts.end() || !IsOnlyAbout(Recurrence.Next) ||
        Recurrence.First.hasData())
      continue;
    Expr Value = Recurrence.First, Listed = Value;
    for (int64_t Trip = 0; Trip <= MaxTrips; ++Trip) {
      const auto Continues = Space.Known.decide(substitute(*Limit, Recurrence.Head, Value));
      if (!Continues)
        break;
      if (!*Continues) {
        Recurrence.Closed = Listed;
        *Limit = less(Space.Trip, Trip);
        return allOf(Parts);
      }
      Value = Space.Known.simplify(substitute(Recurrence.Next, Recurrence.Head, Value),
                                   /*Clamps=*/false);
      Listed = select(equal(Space.Trip, Trip + 1), Value, Listed);
    }
  }
  return Test;
}

void moveFlagTests(llvm::ArrayRef<Recurrence> All, Expr &Test, Expr &Again, unsigned Depth) {
  auto Parts = conjuncts(Test);
  for (const Recurrence &Flag : All)
    for (Expr &Part : Parts) {
      if (Flag.Closed || !Flag.First.constant() || !contains(Part, Flag.Head))
        continue;
      const std::optional<Expr> Setting = flagSetting(Flag.Next, Flag.Head);
      if (!Setting || substitute(Part, Flag.Head, Flag.First) != 1 ||
          substitute(Part, Flag.Head, *Setting) != 0)
        continue;
      const Expr Stays = equal(substitute(Flag.Next, Flag.Head, Flag.First), Flag.First);
      Again = both(Again, closeOver(Stays, All, Depth));
      Part = 1;
      Test = allOf(Parts);
    }
}

namespace {

/// Gathers the limits that the parts of a loop's conditions put on its trips.
class TripLimits {
public:
  explicit TripLimits(const TripSpace &Space) : Space(Space) {}

  /// With \p AtEnd, the trip on which \p Condition first fails still runs.
  void require(const Expr &Condition, bool AtEnd, bool IsOnlyTest) {
    if (!(Condition.loops() & loopBit(Space.Depth))) {
      Gates.push_back({Condition, AtEnd});
      return;
    }
    const bool Unequal = Condition.is(Kind::Not);
    std::optional<Linear> Line;
    if ((Unequal || Condition.is(Kind::NonNegative)) && Space.isFunctionOfTrip(Condition))
      Line = linearIn((Unequal ? Condition.operand(0) : Condition).operand(0), Space.Trip);
    if (Line && Unequal && !falls(Line->Slope))
      Line = {-Line->Slope, -Line->Rest};

    if (Line && falls(Line->Slope)) {
      if (Unequal)
        Meetings.push_back({*Line, AtEnd});
      else
        limit(floorDiv(Line->Rest, -Line->Slope) + 1, AtEnd);
    } else if (Line && !Unequal && Space.Known.isNonNegative(Line->Slope, /*AtLargeSizes=*/false)) {
      Gates.push_back({nonNegative(Line->Rest), AtEnd});
    } else if (Line && !Unequal && IsOnlyTest && !Line->Slope.constant()) {
      // A step that did not lead to the limit would leave the loop endless.
      limit(floorDiv(Line->Rest, max(-Line->Slope, 1)) + 1, AtEnd);
    } else {
      Count.StopsEarly = true;
    }
  }

  TripCount finish() {
    // `i != n` alone is taken to be reached. Beside another limit, it may be stepped over.
    Expr Ends = Count.Most ? 1 : 0; // By one of the limits so far.
    for (const auto &[Line, AtEnd] : Meetings) {
      const Expr Reached = ceilDiv(Line.Rest, -Line.Slope);
      const Expr Hits = both(nonNegative(Line.Rest), isZero(mod(Line.Rest, -Line.Slope)));
      // Where data can end the loop, a limit of -1 is a way to say that there is none.
      if (Count.StopsEarly && Ends == 0 && !Hits.loops() && !Hits.hasData() &&
          !Space.Known.assume(Hits))
        continue;
      const Expr Limit = Reached + (AtEnd ? 1 : 0);
      const Expr Earlier = Count.Most.value_or(Limit);
      Count.Most = select(Ends, select(Hits, min(Earlier, Limit), Earlier), Limit);
      Ends = either(Ends, Hits);
    }
    // One that is always shut gives a limit, which the others need in order to lower it.
    std::ranges::stable_partition(Gates, [](const auto &Entry) { return Entry.first == 0; });
    for (const auto &[Open, AtEnd] : Gates) {
      const Expr Closed = AtEnd ? 1 : 0;
      if (Open == 0)
        Count.Most = Count.Most ? min(*Count.Most, Closed) : Closed;
      else if (Count.Most)
        Count.Most = select(Open, *Count.Most, AtEnd ? min(*Count.Most, 1) : 0);
    }
    return Count;
  }

private:
  bool falls(const Expr &Slope) const {
    return Space.Known.isNonNegative(-Slope - 1, /*AtLargeSizes=*/true);
  }
  void limit(const Expr &FirstFailing, bool AtEnd) {
    const Expr Limit = AtEnd ? max(FirstFailing + 1, 1) : FirstFailing;
    Count.Most = Count.Most ? min(*Count.Most, Limit) : Limit;
  }

  const TripSpace &Space;
  TripCount Count;
  std::vector<std::pair<Expr, bool>> Gates; ///< Conditions that hold on every trip or on none.
  /// Tests with !=, as lines that fall and end the loop where they are exactly zero.
  std::vector<std::pair<Linear, bool>> Meetings;
};

} // namespace

TripCount countTrips(const Expr &Test, const Expr &Again, const TripSpace &Space) {
  TripLimits Limits(Space);
  for (const Expr &Part : conjuncts(Test))
    Limits.require(Part, /*AtEnd=*/false, /*IsOnlyTest=*/Part == Test && Again == 1);
  for (const Expr &Part : conjuncts(Again))
    Limits.require(Part, /*AtEnd=*/true, /*IsOnlyTest=*/false);
  return Limits.finish();
}

} // namespace offload::evaluate
