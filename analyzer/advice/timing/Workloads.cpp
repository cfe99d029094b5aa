#include "analyzer/advice/timing/Workloads.h"

#include "analyzer/advice/timing/Sampling.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::advice {
namespace {

using costmodel::Workload;

/// One loop of the workload: \p Extent steps of \p Step trips each, of a loop of the code.
struct Axis {
  unsigned Scope = 0;
  double Step = 1, Extent = 1;
  bool InGroup = false;
  double Middle = 0; ///< The step that strides are taken at.
  unsigned Loop = 0; ///< In the workload.
};

class WorkloadMaker {
public:
  WorkloadMaker(const Code &Subject, const Formulas &Table, const EvaluationContext &Given)
      : Subject(Subject), Table(Table), Given(Given), Counts(countScopes(Subject, Table, Given)),
        Places(Subject.Scopes.size()), At(Given.Around), Values(Table.size()) {
    for (const Scope &Scope : Subject.Scopes)
      if (Scope.isLoop())
        At[Scope.Position] = {};
    Table.update(Subject.AllFormulas, Given.Inputs, At, Values);
  }

  Workload make() && {
    addThreads();
    for (unsigned Index = 1; Index < Subject.Scopes.size(); ++Index)
      place(Index);
    addInstructions();
    addArrays();
    Out.Reductions = Subject.Reductions;
    Out.IsLibrarySum = Subject.IsLibrarySum;
    Out.Privatises = Subject.Privatises;
    Out.Tuned = Subject.Tuned;
    Out.StencilTrips = Subject.StencilTrips;
    Out.RegisterArrayWords = Subject.RegisterArrayBytes / sizeof(int32_t);
    Out.DynamicGroupBytes = Subject.DynamicGroupBytes ? Values[*Subject.DynamicGroupBytes] : 0;
    if (Out.GroupSize == 0)
      Out.GroupSize = Subject.GroupSize;
    return std::move(Out);
  }

private:
  struct Place {
    unsigned Loop = 0;
    costmodel::Guard When;
  };

  /// i / m and i % m are two loops in one, and so are a group's number and the place in it.
  void splitThreads(unsigned Index) {
    const Scope &Scope = Subject.Scopes[Index];
    const double Trips = Counts[Index].MostTrips;
    const double Group = Scope.GroupSize ? Values[*Scope.GroupSize] : 0;
    llvm::SmallVector<double, 4> Periods = {Group};
    for (const Formulas::Handle Period : Scope.Periods)
      Periods.push_back(Values[Period]);
    llvm::sort(Periods);
    const size_t First = Axes.size();
    double Step = 1;
    for (const double Period : Periods)
      if (Period > Step && Period < Trips && std::fmod(Period, Step) == 0) {
        Axes.insert(Axes.begin() + First, {Index, Step, Period / Step, Period <= Group});
        Step = Period;
      }
    Axes.insert(Axes.begin() + First, {Index, Step, Trips / Step, Trips <= Group});
  }

  void addThreads() {
    unsigned Innermost = 0;
    unsigned Grouped = 0;
    for (const auto &[Index, Scope] : llvm::enumerate(Subject.Scopes)) {
      if (Scope.Kind == ScopeKind::Team || Scope.Kind == ScopeKind::Threads)
        Spread |= loopBit(Scope.Source->Depth);
      if (Scope.Kind == ScopeKind::Team)
        Lanes = Scope.GroupSize ? Values[*Scope.GroupSize] : Given.TeamSize;
      if (Scope.Kind != ScopeKind::Threads)
        continue;
      Out.IndexDivisions += Innermost != 0 && !Subject.Scopes[Innermost].GroupSize;
      Innermost = Index;
      splitThreads(Index);
      if (Scope.GroupSize)
        Out.GroupSize = (Grouped++ ? Out.GroupSize : 1) * Values[*Scope.GroupSize];
      if (const ir::Concurrency *Threads = Scope.Source->Threads)
        Out.TakesAnyGroup = Threads->HasGroups && !Threads->Redundant && Threads->MostInGroup == 0;
      if (Scope.Groups)
        Out.Groups = Values[*Scope.Groups];
    }
    if (Grouped > 1)
      std::ranges::stable_partition(Axes, [](const Axis &Axis) { return !Axis.InGroup; });
    for (Axis &Axis : Axes)
      Axis.Loop = addParallelLoop(Axis.Extent);
    if (Innermost != 0) {
      costmodel::Loop &Body = Out.Loops.back();
      Body.Runs = Counts[Innermost].Runs;
      Body.Vectorisable = Subject.Scopes[Innermost].Known.Vectorisable;
      Body.Forced = Subject.Scopes[Innermost].Known.Forced;
      Body.Carried = Subject.Scopes[Innermost].Known.Carried;
      Fastest = loopBit(Subject.Scopes[Innermost].Source->Depth);
    }
    if (Lanes > 1) {
      if (Out.GroupSize > 1)
        Lanes = Out.GroupSize;
      addParallelLoop(Out.GroupSize = Lanes);
    }
    // Outside a team's loops, one lane works.
    Places[0] = {Out.ParallelDepth, {.Share = 1 / Lanes, .Flips = Lanes > 1 ? 2 / Lanes : 0}};
  }

  unsigned addParallelLoop(double Extent) {
    Out.Loops.push_back({.Parent = Out.ParallelDepth,
                         .Trips = Extent,
                         .MostTrips = Extent,
                         .Runs = Out.Loops.back().Runs * Extent});
    return ++Out.ParallelDepth;
  }

  void place(unsigned Index) {
    const Scope &Scope = Subject.Scopes[Index];
    const ScopeCount &Count = Counts[Index];
    Place &Own = Places[Index] = Places[Scope.Parent];
    if (!Scope.isLoop()) {
      Own.When = {Own.When.Share * Count.Trips,
                  (Own.When.Flips * Count.Trips) + (Own.When.Share * Count.Flips),
                  Own.When.OnData || Scope.Kind == ScopeKind::DataBranch, /*IsTested=*/true};
      return;
    }
    if (Scope.Kind == ScopeKind::Threads)
      return;
    const double Shared = Scope.Kind == ScopeKind::Team ? Lanes : 1;
    costmodel::Loop Made = Scope.Known;
    Made.Parent = Own.Loop;
    Made.Entered = Scope.Kind == ScopeKind::Team ? costmodel::Guard{} : Own.When;
    Made.Runs = Count.Runs;
    Made.Trips = Count.Trips / Shared;
    Made.Uneven = Count.Flips;
    Made.Ragged = Scope.Longest.in(Given.Data) > 1;
    // Every thread goes through all of a triangle that only its own loops shape.
    const bool IsSameInAll = Scope.Kind == ScopeKind::Loop && Scope.Source &&
                             !((Scope.Source->End - Scope.Source->Begin).loops() & Spread);
    Made.MostTrips = (IsSameInAll ? Made.Trips : std::ceil(Count.MostTrips / Shared)) *
                     Scope.Longest.in(Given.Data);
    Own = {static_cast<unsigned>(Out.Loops.size()), {}};
    Axes.push_back({.Scope = Index, .Step = Shared, .Extent = Made.Trips, .Loop = Own.Loop});
    if (Shared > 1)
      Axes.push_back(
          {.Scope = Index, .Extent = std::min(Shared, Count.Trips), .Loop = Out.ParallelDepth});
    Out.Loops.push_back(std::move(Made));
  }

  void addInstructions() {
    Out.Instructions.reserve(Subject.Instructions.size());
    for (const CodeInstruction &Instruction : Subject.Instructions) {
      costmodel::Instruction &Made = Out.Instructions.emplace_back(Instruction.Known);
      Made.Loop = Places[Instruction.Scope].Loop;
      Made.When = Places[Instruction.Scope].When;
      Made.Varies = (Instruction.Moves & Fastest) != 0;
      for (unsigned At = Instruction.Scope; At != 0 && Instruction.Reuses;
           At = Subject.Scopes[At].Parent)
        if (const ir::Loop *Around = Subject.Scopes[At].Source;
            Around && (Instruction.Reuses & loopBit(Around->Depth)))
          Made.DistinctShare /= std::max(1.0, Counts[At].Trips);
    }
    for (const auto &[Index, Cycles] : Subject.CallCycles)
      Out.Instructions[Index].Count = Cycles.in(Given.Data);
    for (Axis &Along : Axes) {
      Along.Middle = std::max(0.0, std::floor((Along.Extent - 1) / 2));
      At[Subject.Scopes[Along.Scope].Position].Shift += Along.Middle * Along.Step;
    }
    Table.update(Subject.AllFormulas, Given.Inputs, At, Values);
    Next = Values;
    for (auto [CodeInstruction, Made] : llvm::zip_equal(Subject.Instructions, Out.Instructions)) {
      Made.Touches.Offset = isAccess(Made.Opcode) ? Values[CodeInstruction.Offset] : 0;
      Made.Touches.Window = CodeInstruction.Reach ? Values[*CodeInstruction.Reach] : 0;
    }
    for (const Axis &Along : Axes)
      if (Along.Extent > 1)
        addStrides(Along);
  }

  void addStrides(const Axis &Along) {
    const Scope &Loop = Subject.Scopes[Along.Scope];
    auto Move = [&](std::vector<double> &Moved, double Steps) {
      const llvm::SaveAndRestore Shift(At[Loop.Position].Shift,
                                       At[Loop.Position].Shift + (Steps * Along.Step));
      Table.update(Loop.Moved, Given.Inputs, At, Moved);
    };
    Move(Next, 1);
    // A subscript made with % may start a new row just here, so the middle one of three steps
    // counts.
    constexpr double ComparedSteps = 3;
    const bool MayWrap =
        !Loop.Periods.empty() && Along.Step == 1 && Along.Extent >= ComparedSteps + 1;
    std::vector<double> Before, After;
    if (MayWrap) {
      Move(Before = Values, -1);
      Move(After = Values, 2);
    }
    for (const unsigned Index : Loop.Accesses) {
      const auto &CodeInstruction = Subject.Instructions[Index];
      costmodel::Instruction &Made = Out.Instructions[Index];
      const Formulas::Handle Offset = CodeInstruction.Offset;
      double Bytes = Next[Offset] - Values[Offset];
      if (MayWrap) {
        const auto [Least, Most] =
            std::minmax({Values[Offset] - Before[Offset], After[Offset] - Next[Offset]});
        Bytes = std::clamp(Bytes, Least, Most);
      }
      bool Scatters = Loop.Source && (CodeInstruction.Scatters & loopBit(Loop.Source->Depth));
      if (Scatters && (CodeInstruction.Picked & loopBit(Loop.Source->Depth)) &&
          !CodeInstruction.Picks.empty() &&
          llvm::all_of(CodeInstruction.Picks,
                       [&](Formulas::Handle Pick) { return Next[Pick] == Values[Pick]; }))
        Scatters = false;
      // In table[row * width + key], the key is taken to stay within its row.
      if (Scatters && CodeInstruction.DataStep && !CodeInstruction.IsOrderly &&
          std::abs(Bytes) > Subject.RowStride * Along.Step *
                                std::max(Made.Touches.Bytes, Values[*CodeInstruction.DataStep])) {
        double &Window = Made.Touches.Window;
        Window = Window > 0 ? std::min(Window, std::abs(Bytes)) : std::abs(Bytes);
        Scatters = false;
      }
      // A program adds a lane's number to a start only if neighbours mostly share that start. Data
      // that is loaded to pick a whole row is another matter.
      if (Scatters && CodeInstruction.DataStep && Given.Data != DataScenario::Worst &&
          Along.Step == 1 && Along.Loop <= Out.ParallelDepth && Bytes == Made.Touches.Bytes &&
          (CodeInstruction.Picks.empty() || Values[*CodeInstruction.DataStep] <= 2 * Bytes))
        Scatters = false;
      const bool IsInOrder = Given.Data == DataScenario::Best ||
                             (Given.Data == DataScenario::Typical && CodeInstruction.IsOrderly);
      if (Scatters && IsInOrder) {
        Scatters = false;
        Bytes = Made.Touches.Bytes * Along.Step;
      }
      if (Bytes != 0 || Scatters)
        Made.Touches.Strides.push_back(
            {Along.Loop, Scatters ? 0 : Bytes, Scatters, Scatters && Loop.Known.Bisects});
      if (!Scatters)
        Made.Touches.Offset -= Bytes * Along.Middle;
    }
    for (const Formulas::Handle Moved : Loop.Moved)
      Next[Moved] = Values[Moved];
  }

  void addArrays() {
    for (const CodeArray &Array : Subject.Arrays)
      Out.Arrays.push_back(
          {Array.AddressSpace, Array.Bytes ? Values[*Array.Bytes] : 0, Array.IsConstant});
    for (const auto &[Source, Made] : llvm::zip_equal(Subject.Instructions, Out.Instructions))
      if (Source.Reach && Out.Arrays[Made.Touches.Array].Bytes <= 0)
        Out.Arrays[Made.Touches.Array].Bytes = Values[*Source.Reach];
    // A table of unknown size is taken to have an element for each thread, or each trip.
    const double Elements =
        Out.ParallelDepth > 0 || Out.Loops.size() == 1 ? Out.threads() : Out.Loops[1].Trips;
    for (const auto &[CodeInstruction, Made] :
         llvm::zip_equal(Subject.Instructions, Out.Instructions))
      if (costmodel::Array &Own = Out.Arrays[Made.Touches.Array];
          CodeInstruction.Scatters && Own.Bytes <= 0)
        Own.Bytes = Made.Touches.Bytes * (Own.AddressSpace == costmodel::Array::Space::Global
                                              ? Elements
                                              : std::max(1.0, Out.GroupSize));
  }

  const Code &Subject;
  const Formulas &Table;
  const EvaluationContext &Given;
  std::vector<ScopeCount> Counts;
  std::vector<Place> Places; ///< Of each scope's body.
  std::vector<Formulas::Position> At;
  std::vector<double> Values;
  std::vector<double> Next; ///< The same, but one step further while a stride is taken.
  std::vector<Axis> Axes;
  double Lanes = 1; ///< Of a team.
  LoopMask Fastest = 0;
  LoopMask Spread = 0; ///< The loops whose trips go to different threads.
  Workload Out;
};

} // namespace

Workload makeWorkload(const Code &Subject, const Formulas &Table, const EvaluationContext &Given) {
  return WorkloadMaker(Subject, Table, Given).make();
}

} // namespace offload::advice
