#include "analyzer/advice/timing/Executions.h"

#include "analyzer/polyhedral/Counts.h"

#include <bit>
#include <numbers>

namespace offload::advice {
namespace {

/// The trips that are stepped through, over all loops together: enough for a triangle's area to
/// within 1 %, and for a branch that one trip in a hundred takes.
constexpr double SamplesOfTrips = 64, SamplesOfTests = 1024;
/// Each group costs one pricing. No multigrid or transform has more levels.
constexpr size_t MostGroups = 32;
/// Beyond these, further loops are taken at their means.
constexpr unsigned MostSpreadLoops = 3;

LoopMask countersIn(llvm::ArrayRef<Expr> Leaves) {
  LoopMask Found = 0;
  for (const Expr &Leaf : Leaves)
    if (Leaf.hasRole(Symbol::Role::Counter))
      Found |= Leaf.loops();
  return Found;
}

llvm::SmallVector<Expr, 4> leavesOf(const TripCount &Trips, bool WithBegin) {
  llvm::SmallVector<Expr, 4> Leaves = advice::leavesOf(Trips.Total);
  Leaves.append(advice::leavesOf(Trips.Per));
  if (WithBegin)
    Leaves.append(advice::leavesOf(Trips.Begin));
  return Leaves;
}

/// Replaces \p Many by the corners of a box around their mean, with the same variance on each axis.
std::vector<ExecutionGroup> matchMoments(llvm::ArrayRef<ExecutionGroup> Many, LoopMask Spread) {
  ExecutionGroup Mean{0, TripFractions(Many.front().At.size())};
  TripFractions Squares = Mean.At;
  for (const ExecutionGroup &Group : Many) {
    Mean.Count += Group.Count;
    for (const auto &[Depth, Fraction] : llvm::enumerate(Group.At)) {
      Mean.At[Depth] += Group.Count * Fraction;
      Squares[Depth] += Group.Count * Fraction * Fraction;
    }
  }
  for (double &Fraction : Mean.At)
    Fraction = std::min(Fraction / Mean.Count, Formulas::LastTrip);
  std::vector<ExecutionGroup> Corners = {Mean};
  for (const auto &[Depth, Middle] : llvm::enumerate(Mean.At)) {
    if (!(Spread & loopBit(Depth)) || Corners.size() == 1U << MostSpreadLoops)
      continue;
    const double Deviation =
        std::sqrt(std::max(0.0, (Squares[Depth] / Mean.Count) - (Middle * Middle)));
    for (size_t Index = Corners.size(); Index-- > 0;) {
      Corners[Index].Count /= 2;
      ExecutionGroup Above = Corners[Index];
      Above.At[Depth] = std::min(Formulas::LastTrip, Middle + Deviation);
      Corners[Index].At[Depth] = std::max(0.0, Middle - Deviation);
      Corners.push_back(std::move(Above));
    }
  }
  return Corners;
}

} // namespace

EnclosingLoops::EnclosingLoops(ir::Path Subject, const Bindings &Sizes, const FactTable &Facts) {
  bool InThread = false;
  for (const ir::Node *Node : Subject.drop_back())
    if (const auto *Loop = Node->as<ir::Loop>()) {
      Trips.push_back(guessTrips(*Loop, Node->Where, Loops, 0, InThread, Sizes, Facts));
      Loops.push_back(Loop);
      InThread |= Loop->DeclaredParallel;
    }
}

llvm::SmallVector<unsigned, 8> EnclosingLoops::defineCounters(Formulas &Table) const {
  llvm::SmallVector<unsigned, 8> Positions;
  for (const auto &[Loop, Count] : llvm::zip_equal(Loops, Trips))
    Positions.push_back(Table.defineCounter(Loop->Counter, Table.add(Count.Begin),
                                            Table.add(floorDiv(Count.Total, Count.Per))));
  return Positions;
}

Executions::Executions(polyhedral::Context &Ctx, ir::Path Subject, size_t Frame,
                       const EnclosingLoops &Around, llvm::ArrayRef<Expr> Sizing,
                       const FactTable &Facts)
    : FrameLoops(llvm::count_if(Subject.drop_back().take_front(Frame),
                                [](const ir::Node *Node) { return Node->as<ir::Loop>(); })),
      AllLoops(Around.Loops.size()), SizesWork(countersIn(Sizing)),
      Needed(Sizing.begin(), Sizing.end()) {
  Around.defineCounters(Table);
  for (unsigned Depth = AllLoops; Depth-- > 0;) {
    const TripCount &Trips = Around.Trips[Depth];
    const bool Mentioned = Needed.contains(Around.Loops[Depth]->Counter);
    if (Depth >= FrameLoops || Mentioned)
      Needed.insert_range(leavesOf(Trips, Mentioned));
    if (SizesWork & loopBit(Depth))
      SizesWork |= countersIn(leavesOf(Trips, true));
  }

  unsigned Depth = FrameLoops;
  for (size_t Index = Frame; Index + 1 < Subject.size(); ++Index) {
    if (Subject[Index]->as<ir::Branch>())
      addBranch(*Subject[Index], Subject[Index + 1], Depth > 0 ? Around.Loops[Depth - 1] : nullptr,
                Ctx.sizes(), Facts);
    if (!Subject[Index]->as<ir::Loop>())
      continue;
    const TripCount &Trips = Around.Trips[Depth];
    Steps.push_back({Table.add(Trips.Total), Table.add(Trips.Per), Trips.Share, Depth++});
    Steers |= countersIn(leavesOf(Trips, false));
    if (Trips.Guessed)
      addGuesses(Guesses, *Trips.Guessed);
  }
  for (Depth = AllLoops; Depth-- > 0;)
    if (Steers & loopBit(Depth))
      Steers |= countersIn(leavesOf(Around.Trips[Depth], true));
  DependsOnFrame = ((Steers | SizesWork) & ~loopsFrom(FrameLoops)) != 0;

  if (!TestsCounters || !Guesses.empty() || DependsOnFrame)
    return;
  const Quantity Count = polyhedral::countExecutions(Ctx, Subject, Frame);
  if (Count.Exactness == Bound::Exact &&
      llvm::all_of(advice::leavesOf(Count.Formula), [&](const Expr &Leaf) {
        return Needed.contains(Leaf) || Ctx.sizes().evaluate(Leaf);
      }))
    ProvedCount = Table.add(Count.Formula);
}

void Executions::addBranch(const ir::Node &At, const ir::Node *Inner, const ir::Loop *Around,
                           const Bindings &Sizes, const FactTable &Facts) {
  const ir::Branch &Choice = *At.as<ir::Branch>();
  const bool Then = llvm::any_of(Choice.Then, [&](const ir::Node &Node) { return &Node == Inner; });
  auto CanDecide = [&](const Expr &Condition) {
    return llvm::all_of(advice::leavesOf(Condition), [&](const Expr &Leaf) {
      return (Leaf.hasRole(Symbol::Role::Counter) && (Leaf.loops() & loopsFrom(FrameLoops))) ||
             Needed.contains(Leaf) || Sizes.evaluate(Leaf);
    });
  };
  const BranchOdds Odds = guessBranch(Choice, Then, At.Where, Around, CanDecide, Sizes, Facts);
  Steps.push_back({.Value = Table.add(Odds.Decided), .Share = Odds.Rate.value_or(Ranged{1})});
  const LoopMask Tested = countersIn(advice::leavesOf(Odds.Decided));
  Steers |= Tested;
  TestsCounters |= Tested != 0;
  if (Odds.Guessed)
    addGuesses(Guesses, *Odds.Guessed);
}

/// Steps through the way to the node, and tallies its executions by the trips that size them.
class Executions::Stepper {
public:
  Stepper(const Executions &Way, llvm::ArrayRef<double> Inputs, double Outside, DataScenario Data)
      : Way(Way), Inputs(Inputs), Data(Data), At(Way.AllLoops, {.Fraction = 0.5}),
        Stepped((Way.Steers | Way.SizesWork) & loopsFrom(Way.FrameLoops)) {
    for (unsigned Depth = 0; Depth < Way.FrameLoops; ++Depth)
      At[Depth].Fraction = Outside;
    const double Samples = Way.TestsCounters ? SamplesOfTests : SamplesOfTrips;
    SamplesPerLoop = std::ceil(std::pow(Samples, 1.0 / std::max(1, std::popcount(Stepped))));
    // One loop over levels must be stepped through whole, whatever stands around it.
    MostListed =
        std::popcount(Stepped) <= 2 ? std::max<double>(SamplesPerLoop, MostGroups) : SamplesPerLoop;
  }

  std::vector<ExecutionGroup> run() && {
    const std::vector<double> Values = Way.Table.evaluate(Inputs, At);
    step(0, 1, Values);
    if (Way.ProvedCount && Sampled)
      scaleTo(Values[*Way.ProvedCount]);
    std::vector<ExecutionGroup> Groups;
    for (const auto &[Fractions, Count] : Tally)
      Groups.push_back({Count, Fractions});
    const bool Listed = Groups.size() <= 1 || (Groups.size() <= MostGroups && !SampledSizes);
    return Listed ? Groups : matchMoments(Groups, Stepped & Way.SizesWork);
  }

private:
  void step(size_t Next, double Count, llvm::ArrayRef<double> Values) {
    for (; Next < Way.Steps.size() && Count > 0; ++Next) {
      const Step &Own = Way.Steps[Next];
      if (!Own.Depth) {
        Count *= Values[Own.Value] != 0 ? Own.Share.in(Data) : 0;
        continue;
      }
      const double Span = Values[Own.Value] / std::max(1.0, Values[Own.Per]);
      Count *= Span > 0 ? tripsTaken(Span, Own.Share.in(Data)) : 0;
      if (Count > 0 && (Stepped & loopBit(*Own.Depth)))
        return stepThrough(Next, Count, std::max(1.0, std::floor(Span)));
    }
    if (Count > 0)
      record(Count);
  }

  void stepThrough(size_t Index, double Count, double Trips) {
    const unsigned Depth = *Way.Steps[Index].Depth;
    auto Take = [&](double Trip, double Weight) {
      At[Depth].Fraction = std::min(Formulas::LastTrip, (Trip + 0.5) / Trips);
      step(Index + 1, Count * Weight / Trips, Way.Table.evaluate(Inputs, At));
    };
    if (Trips <= MostListed) {
      for (unsigned Trip = 0; Trip < Trips; ++Trip)
        Take(Trip, 1);
      return;
    }
    Sampled = true;
    SampledSizes |= (Way.SizesWork & loopBit(Depth)) != 0;
    // Programs test for the first trip and the last. Between them, the golden ratio keeps the
    // samples from falling in with a test of a remainder.
    constexpr double SamplesForEnds = 4;
    const double Ends = Way.TestsCounters && SamplesPerLoop > SamplesForEnds ? 1 : 0;
    if (Ends > 0) {
      Take(0, 1);
      Take(Trips - 1, 1);
    }
    const double Width = (Trips - (2 * Ends)) / SamplesPerLoop;
    for (unsigned Sample = 0; Sample < SamplesPerLoop; ++Sample) {
      const double Within = Ends > 0 ? std::fmod(Sample * std::numbers::phi, 1) : 0.5;
      Take(Ends + std::floor((Sample + Within) * Width), Width);
    }
  }

  void record(double Count) {
    TripFractions Key;
    for (const auto &[Depth, Position] : llvm::enumerate(At))
      Key.push_back(Depth < Way.FrameLoops || (Way.SizesWork & loopBit(Depth)) ? Position.Fraction
                                                                               : 0.5);
    Tally[Key] += Count;
  }

  void scaleTo(double Proved) {
    if (Proved <= 0)
      return Tally.clear();
    if (Tally.empty())
      record(1);
    double Sum = 0;
    for (const double Count : llvm::make_second_range(Tally))
      Sum += Count;
    for (double &Count : llvm::make_second_range(Tally))
      Count *= Proved / Sum;
  }

  const Executions &Way;
  llvm::ArrayRef<double> Inputs;
  DataScenario Data;
  std::vector<Formulas::Position> At; ///< By depth.
  LoopMask Stepped;
  double SamplesPerLoop = 0, MostListed = 0;
  bool Sampled = false, SampledSizes = false;
  std::map<TripFractions, double> Tally;
};

std::vector<ExecutionGroup> Executions::groups(llvm::ArrayRef<double> Inputs, double Outside,
                                               DataScenario Data) const {
  return Stepper(*this, Inputs, Outside, Data).run();
}

} // namespace offload::advice
