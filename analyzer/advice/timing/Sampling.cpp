#include "analyzer/advice/timing/Sampling.h"

namespace offload::advice {
namespace {

/// Enough for a triangle's area to within 1 %, and for each step of a tree reduction.
constexpr unsigned Samples = 128;

/// Sample \p Index of the \p Axis-th nested loop. The first axis is cut evenly; the others step by
/// square roots of primes, which never fall in with each other or with a power of two.
double fractionOf(unsigned Index, unsigned Axis) {
  constexpr std::array Primes = {2, 3, 5, 7, 11, 13, 17, 19};
  const double Stepped = (Index + 0.5) * std::sqrt(Primes[Axis % Primes.size()]);
  const double Jitter = Stepped - std::floor(Stepped);
  return Axis == 0 ? (Index + Jitter) / Samples : Jitter;
}

/// A place in a group of threads, and the share of the group that it stands for.
struct Lane {
  double Index = 0, Weight = 1;
};

/// Kernels single out their first thread, and halve the threads that work. So the places are cut
/// into strata that double in width, with the last thread apart, and each gets as many samples.
Lane laneOf(unsigned Sample, double GroupSize) {
  constexpr unsigned Strata = 8;
  const double Last = GroupSize - 1;
  const std::array<double, Strata + 1> Ends = {
      0, 1, 2, 4, 8, 16, std::min(std::max(32.0, GroupSize / 4), Last - 1), Last, GroupSize};
  const double Begin = Ends[Sample % Strata], Width = Ends[(Sample % Strata) + 1] - Begin;
  const unsigned Turn = Sample / Strata;
  const double Within =
      (((Turn * 3) % (Samples / Strata)) + fractionOf(Sample, 7)) * Strata / Samples;
  return {Begin + std::floor(Within * Width), Width / GroupSize * Strata};
}

/// A smaller group is sampled well enough evenly.
constexpr double LeastStratifiedGroup = 32;

class Sampler {
public:
  Sampler(const Code &Subject, const Formulas &Table, const EvaluationContext &Given)
      : Scopes(Subject.Scopes), Moving(Subject.MovingInScopes), Table(Table), Given(Given),
        Counts(Scopes.size()), At(Given.Around), Last(Table.size()) {
    Table.update(Subject.OfScopes, Given.Inputs, At, Last);
    llvm::SmallVector<unsigned, 16> Depth(Scopes.size());
    for (const auto &[Index, Scope] : llvm::enumerate(Scopes)) {
      Depth[Index] = Depth[Scope.Parent] + Scope.isLoop();
      if (Scope.isLoop()) {
        PositionsOnAxis.resize(std::max<size_t>(PositionsOnAxis.size(), Depth[Index]));
        PositionsOnAxis[Depth[Scope.Parent]].push_back(Scope.Position);
      }
      if (Scope.Kind == ScopeKind::Threads)
        Fastest = &Scope;
      Diverges |= Scope.Kind != ScopeKind::DataBranch && Scope.Diverges;
    }
    if (Diverges)
      Next = Last;
  }

  std::vector<ScopeCount> count() && {
    const bool Varies = llvm::any_of(Scopes, [](const Scope &Scope) { return Scope.Varies; });
    // The first and last trips hold the extremes of a triangle, and the branch of a lone thread.
    sample([](unsigned) { return 0.0; }, Varies ? 0 : 1);
    if (Varies) {
      const std::vector<double> AtFirst = Weights;
      sample([](unsigned) { return Formulas::LastTrip; }, 0);
      sampleStart(1, AtFirst);
      addRareBranches(AtFirst);
    }
    for (auto [Scope, Count] : llvm::drop_begin(llvm::zip_equal(Scopes, Counts))) {
      const double Entries = Counts[Scope.Parent].Runs;
      Count.Trips = Entries > 0 ? Count.Runs / Entries : 0;
      Count.Flips = Entries > 0 ? Count.Flips / Entries : 0;
      if (Scope.Kind == ScopeKind::DataBranch && Scope.Diverges &&
          Given.Data == DataScenario::Typical)
        Count.Flips = 2 * Scope.Share.Value * (1 - Scope.Share.Value);
    }
    return std::move(Counts);
  }

private:
  double factorOf(const Scope &Scope, llvm::ArrayRef<double> Values) const {
    if (Scope.Kind == ScopeKind::DataBranch)
      return Scope.Share.in(Given.Data);
    if (!Scope.isLoop())
      return Values[Scope.Value] != 0;
    const double Trips = std::max(0.0, Values[Scope.Value] / std::max(1.0, Values[Scope.Per]));
    return tripsTaken(Trips, Scope.Share.in(Given.Data));
  }

  void sample(llvm::function_ref<double(unsigned)> FractionOn, double Weight,
              std::optional<unsigned> Number = std::nullopt) {
    for (const auto &[Axis, Positions] : llvm::enumerate(PositionsOnAxis)) {
      const double Fraction = FractionOn(Axis);
      for (const unsigned Position : Positions)
        At[Position] = {Fraction, 0};
    }
    if (Number && Diverges && Fastest->GroupSize)
      Weight *= placeInGroup(*Fastest, *Number, At[Fastest->Position]);
    Table.update(Moving, Given.Inputs, At, Last);
    Weights.assign(Scopes.size(), 1);
    Counts[0].Runs = 1;
    for (unsigned Index = 1; Index < Scopes.size(); ++Index) {
      const double Factor = factorOf(Scopes[Index], Last);
      const double Entries = Weights[Scopes[Index].Parent];
      Weights[Index] = Entries * Factor;
      Counts[Index].Runs += Weight * Weights[Index];
      if (Entries > 0)
        Counts[Index].MostTrips = std::max(Counts[Index].MostTrips, Factor);
    }
    if (!Diverges || Weight == 0)
      return;
    At[Fastest->Position].Shift += 1;
    Table.update(Moving, Given.Inputs, At, Next);
    for (const auto &[Scope, Count] : llvm::zip_equal(Scopes, Counts))
      if (Scope.Kind == ScopeKind::Branch || (Scope.Kind == ScopeKind::Loop && Scope.Diverges))
        Count.Flips += Weight * Weights[Scope.Parent] *
                       std::abs(factorOf(Scope, Next) - factorOf(Scope, Last));
  }

  /// Samples the first \p Width of the outermost loop. A grid may be far larger than its data, so
  /// if only its start does something, that start gets all the samples again.
  void sampleStart(double Width, llvm::ArrayRef<double> AtFirst) {
    constexpr unsigned OfStart = 8;
    auto Take = [&](unsigned Index) {
      sample([&](unsigned Axis) { return fractionOf(Index, Axis) * (Axis == 0 ? Width : 1); },
             Width / Samples, Index);
    };
    for (unsigned Index = OfStart; Index < Samples; ++Index)
      Take(Index);
    const auto Threads = std::ranges::find(Scopes, ScopeKind::Threads, &Scope::Kind);
    if (Threads != Scopes.end() && Last[Threads->Value] * Width > Samples * Samples &&
        llvm::any_of(llvm::zip_equal(Counts, AtFirst), [](const auto &Scope) {
          return std::get<0>(Scope).Runs == 0 && std::get<1>(Scope) > 0;
        }))
      return sampleStart(Width * OfStart / Samples, AtFirst);
    for (unsigned Index = 0; Index < OfStart; ++Index)
      Take(Index);
  }

  /// Moves \p Own to a chosen thread of its group, and returns that thread's weight.
  double placeInGroup(const Scope &Threads, unsigned Number, Formulas::Position &Own) const {
    const double GroupSize = Last[*Threads.GroupSize], Trips = Last[Threads.Value];
    if (GroupSize < LeastStratifiedGroup || Trips < GroupSize || Threads.Varies)
      return 1;
    const Lane Chosen = laneOf(Number, GroupSize);
    Own = {0,
           (std::floor(Own.Fraction * std::floor(Trips / GroupSize)) * GroupSize) + Chosen.Index};
    return Chosen.Weight;
  }

  /// A branch that only the first trips take escapes the samples. It runs once, at least.
  void addRareBranches(llvm::ArrayRef<double> AtFirst) {
    std::vector<bool> Rare(Scopes.size());
    for (const auto &[Index, Scope] : llvm::enumerate(Scopes)) {
      Rare[Index] = Counts[Index].Runs == 0 && AtFirst[Index] > 0;
      if (Rare[Index])
        Counts[Index].Runs =
            Rare[Scope.Parent] ? Counts[Scope.Parent].Runs * AtFirst[Index] / AtFirst[Scope.Parent]
                               : Counts[Index].MostTrips;
    }
  }

  llvm::ArrayRef<Scope> Scopes;
  const Formulas::Slice &Moving;
  const Formulas &Table;
  const EvaluationContext &Given;
  std::vector<ScopeCount> Counts;
  llvm::SmallVector<llvm::SmallVector<unsigned, 4>, 4> PositionsOnAxis;
  const Scope *Fastest = nullptr;
  bool Diverges = false;
  std::vector<Formulas::Position> At;
  std::vector<double> Last, Next; ///< The values of the last sample, and of the thread after it.
  std::vector<double> Weights; ///< The runs of each scope, if all trips were like the last sample.
};

} // namespace

std::vector<ScopeCount> countScopes(const Code &Subject, const Formulas &Table,
                                    const EvaluationContext &Given) {
  return Sampler(Subject, Table, Given).count();
}

} // namespace offload::advice
