//===- KernelTime.cpp - Arithmetic and latency, and all the limits in one -===//

#include "costmodel/Chains.h"
#include "costmodel/GpuMemory.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {
namespace {

/// Instructions of one lane, on each pipe.
struct Pipes {
  double Issue = 0, Fp32 = 0, Fp64 = 0, Integer = 0, Convert = 0, Matrix = 0;

  void add(Operation Opcode, Number Ty, double Times, const Gpu &Device) {
    if (!isArithmetic(Opcode)) {
      Issue += Times;
      return;
    }
    const double Cost = Times * Device.Cost.at(Opcode, Ty);
    // The pipe that converts also has the hardware's approximations, each with a scaling beside it.
    const bool IsSpecial = Opcode == Operation::Rsqrt && Ty == Number::F32;
    if (IsSpecial)
      Issue += 2 * Times;
    else if (isRoutine(Opcode)) // FP64 ones load constants and test between their own instructions.
      Issue +=
          Cost *
          (Ty == Number::F64 && Device.Fp64 > 0 ? std::min(2.0, Device.Fp32 / Device.Fp64) : 1);
    else // A wide product is made of each half by each.
      Issue += Times * (Ty != Number::I64 ? 1 : Opcode == Operation::Multiply ? 2 * 2 : 2);
    if (Ty == Number::F64)
      Fp64 += Opcode == Operation::Convert ? Times : Cost;
    if (Opcode == Operation::Convert || IsSpecial)
      Convert += Cost;
    else if (Ty == Number::F64 || isRoutine(Opcode))
      return;
    else if (Opcode == Operation::Logic)
      Integer += Cost;
    else if (Opcode == Operation::Multiply || isFloating(Ty))
      Fp32 += Cost; // An integer sum goes to whichever of the two pipes is free.
  }
};

double countOf(const Instruction &Step) { return Step.FusedOnGpu ? 0 : Step.Count; }

/// How a compiler lays out one loop inside a thread.
struct LoopCode {
  double PerTrip = 0, PerEntry = 0; ///< Instructions that only steer it.
  double Overlap = 1;               ///< The trips whose loads are in flight at once.
};

class KernelModel {
public:
  explicit KernelModel(const Grid &Launch)
      : Launch(Launch), Work(Launch.Work), Device(Launch.Device), Compiler(Launch.Compiler),
        Body(bodiesOf(Work)), Memory(memoryDemand(Launch)) {
    for (unsigned Index = 0; Index < Work.Loops.size(); ++Index)
      Code.push_back(layOut(Index));
  }

  KernelTime time() const {
    KernelTime Time{.Launch = Device.LaunchQueued + Compiler.KernelOverhead,
                    .Dispatch = Launch.LaunchedGroups * Device.GroupDispatch,
                    .Dram = Memory.Dram,
                    .L2 = Memory.L2,
                    .L1 = Memory.L1,
                    .DramBytes = Memory.DramBytes,
                    .L2Bytes = Memory.L2Bytes,
                    .RequestedBytes = Memory.RequestedBytes,
                    .Threads = Work.threads(),
                    .GroupSize = Launch.GroupSize,
                    .Waves = Launch.Waves,
                    .Occupancy = Launch.Occupancy,
                    .Registers = Launch.Registers,
                    .UnitShare = std::min(1.0, Launch.LaunchedGroups / Device.Units),
                    .Wasteful = Memory.Wasteful};
    priceArithmetic(Time);
    priceLatency(Time);
    Time.Atomics = Memory.Atomics;
    for (const Number Ty : Work.Reductions)
      Time.Atomics +=
          Launch.LaunchedGroups * (Compiler.ReductionOverhead +
                                   (isFloating(Ty) ? Device.AtomicFloat : Device.AtomicInteger));

    if (Work.Tuned)
      assumeTuned(Time);

    // Data passes through the levels of memory as through one pipeline, at the pace of the slowest.
    // Waiting and the other limits overlap only as far as there are warps to switch between.
    const double Data = std::max({Time.Dram, Time.L2, Time.L1});
    const double Busy = norm({Data, Time.Compute, Time.Atomics, Time.Latency});
    Time.Seconds = Time.Launch + std::max(Time.Dispatch, Busy);
    Time.Error = errorOf(Time);
    return Time;
  }

private:
  /// Each limit adds its own uncertainty, by the part that it has in the time.
  double errorOf(const KernelTime &Time) const {
    const std::array<std::pair<double, double>, 4> Limits = {{
        {std::max({Time.Dram, Time.Launch}), Device.DramSpread},
        {std::max({Time.L1, Time.L2, Time.Atomics, Time.Dispatch}), Device.CacheSpread},
        {Time.Compute, Device.ComputeSpread},
        {Time.Latency, Device.LatencySpread},
    }};
    double Sum = 0, Weights = 0;
    for (const auto &[Seconds, Spread] : Limits) {
      const double Weight = std::pow(Seconds / Time.Seconds, Device.Overlap);
      Sum += Weight * Spread;
      Weights += Weight;
    }
    return Device.Error * Sum / Weights;
  }

  double norm(std::initializer_list<double> Limits) const {
    const double Largest = std::max(Limits);
    double Sum = 0;
    for (const double Limit : Limits)
      Sum += Limit > 0 ? std::pow(Limit / Largest, Device.Overlap) : 0;
    return Largest * std::pow(Sum, 1 / Device.Overlap);
  }

  /// A library moves each element once, and does little but the arithmetic.
  void assumeTuned(KernelTime &Time) const {
    Time.DramBytes = Time.L2Bytes = Time.L1 = Time.L2 = Time.Atomics = Time.Dispatch =
        Time.Compute = 0;
    for (const ArrayBytes &ArrayBytes : bytesTouched(Work))
      Time.DramBytes += ArrayBytes.Read + ArrayBytes.Written;
    Time.L2Bytes = Time.RequestedBytes = Time.DramBytes;
    Time.Dram = Time.DramBytes / Device.Bandwidth;
    Time.Latency = Device.MemoryLatency;
    for (const Instruction &Step : Work.Instructions)
      if (isArithmetic(Step.Opcode) && isFloating(Step.Ty) && Step.Count > 0) {
        Time.Compute +=
            2 * Work.runs(Step) * Step.Count / (Step.Ty == Number::F64 ? Device.Fp64 : Device.Fp32);
        Time.Pipe = Step.Ty == Number::F64 ? "FP64" : "FP32";
      }
    Time.Wasteful.reset();
  }

  LoopCode layOut(unsigned Index) const {
    if (Index == Work.ParallelDepth && Launch.SumsInTurns)
      return {.Overlap = std::min(Launch.Waves, Compiler.LoadsInFlight)};
    if (Index <= Work.ParallelDepth)
      return {};
    const Loop &Subject = Work.Loops[Index];
    double Size = 0;
    for (const unsigned Member : Body[Index])
      Size += Work.Instructions[Member].Count * Work.Instructions[Member].DistinctShare;
    const bool Branches = Subject.InOrder || llvm::any_of(Body[Index], [&](unsigned Member) {
                            const Instruction &Step = Work.Instructions[Member];
                            return hasSlowPath(Step.Opcode, Step.Ty) ||
                                   Step.Opcode == Operation::Barrier ||
                                   Step.Opcode == Operation::Atomic;
                          });
    const double Overlap = Branches ? 1 : std::clamp(Subject.Trips, 1.0, Compiler.LoadsInFlight);
    if (Work.unrolledSize(Index) <= Compiler.UnrollLimit) {
      const double Copies = Code[Subject.Parent].Overlap * std::max(1.0, Subject.Trips);
      return {0, 0, Branches ? 1 : std::min(Copies, Compiler.Unroll * Compiler.Unroll)};
    }
    if (!Work.isInnermost(Index) || Size * Compiler.Unroll > Compiler.UnrollLimit)
      return {Compiler.LoopInstructions, Compiler.LoopInstructions, 1};
    // With known trips there is no remainder to deal with, and a small body is copied more often.
    if (const double Copies = Compiler.Unroll * Compiler.Unroll;
        Subject.FixedTrips && !Branches && Size * Copies <= Compiler.UnrollLimit)
      return {Compiler.LoopInstructions / Copies, Compiler.LoopInstructions,
              std::min(Subject.Trips, Copies)};
    if (const double Copies = Compiler.Unroll * Compiler.Unroll;
        !Branches && !Subject.StepsAtRunTime && Size <= Compiler.SmallLoop &&
        Subject.Trips >= Copies)
      return {Compiler.LoopInstructions / Copies, Compiler.LoopEntryInstructions, Copies};
    return {Compiler.LoopInstructions / Compiler.Unroll, Compiler.LoopEntryInstructions, Overlap};
  }

  /// The exchanges by which a group adds up one value: within each warp, then between them.
  double reductionSteps() const { return std::ceil(std::log2(Launch.GroupSize)); }

  void addSums(llvm::ArrayRef<Number> Sums, double Warps, Pipes &Used) const {
    for (const Number Ty : Sums) {
      Used.add(Operation::Add, Ty, Warps * reductionSteps(), Device);
      Used.Issue += Warps * (reductionSteps() + Compiler.SumInstructions);
    }
  }

  double sumCycles(llvm::ArrayRef<Number> Sums) const {
    double Cycles = Sums.empty() ? 0 : Compiler.SumOverhead * Device.Clock;
    for (const Number Ty : Sums)
      Cycles += Device.BarrierCycles +
                (reductionSteps() * (Device.L1Cycles + Device.Latency.at(Operation::Add, Ty)));
    return Cycles;
  }

  /// The FP32 instructions that could run in the time of a product of matrices.
  double matrixSlots(const Instruction &Step) const {
    return Step.MultiplyAdds / (Step.Ty == Number::F64
                                    ? Device.MatrixFp64Share * Device.Fp64 / Device.Fp32
                                    : Device.MatrixShare);
  }

  void priceArithmetic(KernelTime &Time) const {
    Pipes Used;
    // A thread that takes several turns keeps what they have in common.
    const double FirstTurns = Launch.LaunchedGroups / Launch.Groups;
    for (const Instruction &Step : Work.Instructions) {
      const double Runs = Launch.warpRuns(Step) * (Step.Uniform ? FirstTurns : 1);
      Used.add(Step.Opcode, Step.Ty, Runs * countOf(Step), Device);
      if (Step.Opcode == Operation::Matrix)
        Used.Matrix += Runs * matrixSlots(Step);
      if (Step.Opcode == Operation::Exchange && Step.Count > 1) // A tree adds at each level.
        Used.add(Operation::Add, Step.Ty, Runs * Step.Count, Device);
      if (Step.IsSquare)
        Used.add(Operation::Pow, Step.Ty, Runs * Device.SquareShare, Device);
    }
    for (const auto &[Index, Loop] : llvm::enumerate(Work.Loops)) {
      const double Entries = Launch.warpRuns(Loop.Parent);
      Used.Issue += (Launch.warpRuns(Index) * Code[Index].PerTrip) +
                    (Entries * (Loop.OfTeam ? Compiler.ThreadInstructions : Code[Index].PerEntry));
      addSums(Loop.Sums, Entries, Used);
    }
    const double Warps = Work.threads() / Launch.Lanes * (Launch.SumsInTurns ? FirstTurns : 1);
    Used.Issue += (Warps * Compiler.ThreadInstructions) + Memory.SpillInstructions;
    Used.add(Operation::Divide, Number::I32, Warps * Work.IndexDivisions, Device);
    addSums(Work.Reductions, Warps, Used);

    const double Rate = Device.Fp32 / 2;
    const std::array<std::pair<double, llvm::StringRef>, 6> Seconds = {{
        {Used.Fp32 / Rate, "FP32"},
        {Used.Fp64 > 0 ? Used.Fp64 / (Device.Fp64 / 2) : 0, "FP64"},
        {Used.Integer / (Rate * Device.IntegerShare), "integer"},
        {Used.Convert / (Rate * Device.IssueShare), "conversions and approximations"},
        {Used.Matrix / Rate, "tensor cores"},
        {Used.Issue / (Rate * Device.IssueShare), "instruction issue"},
    }};
    const auto &Busiest = *llvm::max_element(Seconds);
    Time.Compute = Busiest.first * Device.SimdWidth * Launch.Imbalance;
    Time.Pipe = Busiest.second;
  }

  double loadCycles(unsigned Index) const {
    const double Overlap = Code[Work.Instructions[Index].Loop].Overlap;
    const double PastL1 = std::min(1.0, Memory.Missed[Index].L1 * Overlap);
    const double PastL2 = std::min(PastL1, Memory.Missed[Index].L2 * Overlap);
    const double DramCycles = std::max(Device.L2Cycles, Device.MemoryLatency * Device.Clock);
    return Device.L1Cycles + (PastL1 * (Device.L2Cycles - Device.L1Cycles)) +
           (PastL2 * (DramCycles - Device.L2Cycles));
  }

  std::vector<double> latencies(bool WithMemory) const {
    std::vector<double> Cycles;
    for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions)) {
      double Own = 0; // Nothing waits for a store.
      if (isArithmetic(Step.Opcode))
        Own = Device.Latency.at(Step.Opcode, Step.Ty);
      else if (Step.Opcode == Operation::Barrier)
        Own = Device.BarrierCycles;
      else if (Step.Opcode == Operation::Load && WithMemory)
        Own = loadCycles(Index);
      else if (Step.Opcode == Operation::Exchange)
        Own = Step.Count * Device.L1Cycles;
      else if (Step.Opcode == Operation::Matrix)
        Own = Device.MatrixCycles;
      else if (Step.Opcode == Operation::Call)
        Own = Step.Count;
      else if (Step.Opcode == Operation::Atomic && WithMemory)
        Own = Memory.Rounds[Index] * 2 * Device.L1Cycles; // A load, then the swap.
      Cycles.push_back(countOf(Step) == 0 ? 0
                                          : Own * Launch.warpShare(Step.When) * Step.DistinctShare);
    }
    return Cycles;
  }

  /// A narrower pipe takes a warp's instruction in several parts, and L1 takes it line by line.
  double issueSlots(unsigned Index) const {
    const Instruction &Step = Work.Instructions[Index];
    if (isAccess(Step.Opcode))
      return Step.Count * (1 + (std::max(0.0, Memory.Lines[Index] - 1) * Device.L1StoreCycles));
    if (Step.Opcode == Operation::Matrix)
      return matrixSlots(Step);
    const bool IsDouble = Step.Ty == Number::F64 && Step.Opcode <= Operation::Multiply;
    return countOf(Step) * (IsDouble && Device.Fp64 > 0 ? Device.Fp32 / Device.Fp64 : 1);
  }

  /// The cycles of one trip of a loop, for a warp that has its unit to itself.
  double tripCycles(unsigned Index, llvm::ArrayRef<double> Cycles) const {
    double Issued = Code[Index].PerTrip;
    for (const unsigned Member : Body[Index])
      Issued += issueSlots(Member) * Launch.warpShare(Work.Instructions[Member].When) *
                Work.Instructions[Member].DistinctShare;
    const double Straight = (longestChain(Work, Body[Index], Cycles) / Code[Index].Overlap) +
                            (Issued * Device.IssueCycles);
    double Total = std::max(Straight, carriedChain(Work, Work.Loops[Index], Body[Index], Cycles));
    for (unsigned Inner = Index + 1; Inner < Work.Loops.size(); ++Inner)
      if (Work.Loops[Inner].Parent == Index)
        Total += loopCycles(Inner, Cycles);
    return Total;
  }

  double loopCycles(unsigned Index, llvm::ArrayRef<double> Cycles) const {
    const Loop &Subject = Work.Loops[Index];
    if (Work.isParallel(Index))
      return tripCycles(Index, Cycles);
    // A single wave lasts as long as its slowest thread. Among many, a free place is refilled.
    const double Mean = Launch.warpTrips(Subject) * Launch.warpShare(Subject.Entered);
    const double Trips = Launch.Waves == 1 && Mean > 0 ? Subject.MostTrips : Mean;
    return (Code[Index].PerEntry * Device.IssueCycles) + (Trips * tripCycles(Index, Cycles)) +
           sumCycles(Subject.Sums);
  }

  /// A loop that few groups enter, as the last one does to add up the others' sums, still takes its
  /// whole time in those.
  double rareLoopCycles(llvm::ArrayRef<double> Cycles) const {
    double Longest = 0;
    for (const auto &[Index, Subject] : llvm::enumerate(Work.Loops))
      if (Index > Work.ParallelDepth && Subject.Parent == Work.ParallelDepth && Subject.Runs > 0 &&
          Launch.Waves > 1 && Launch.warpShare(Subject.Entered) * Launch.Waves < 1)
        Longest = std::max(Longest, Subject.Trips * tripCycles(Index, Cycles));
    return Longest;
  }

  void priceLatency(KernelTime &Time) const {
    const double Indexing = Work.IndexDivisions * Device.Latency.at(Operation::Divide, Number::I32);
    const std::vector<double> Cycles = latencies(/*WithMemory=*/true);
    const double Thread = Indexing + tripCycles(0, Cycles) +
                          (sumCycles(Work.Reductions) / (Launch.SumsInTurns ? Launch.Waves : 1));
    const double Working =
        std::ceil(Launch.Waves * std::min(1.0, Work.Loops[Work.ParallelDepth].Runs /
                                                   std::max(1.0, Work.threads())));
    const double Started = std::ceil(Launch.LaunchedGroups / Launch.Resident);
    Time.Latency = (((Working * Thread) + rareLoopCycles(Cycles)) / Device.Clock) +
                   (Launch.Resident * Device.GroupDispatch) +
                   ((Started - 1) * Device.GroupTurnaround);
    Time.ChainShare =
        Working * tripCycles(0, latencies(/*WithMemory=*/false)) / Device.Clock / Time.Latency;
  }

  const Grid &Launch;
  const Workload &Work;
  const Gpu &Device;
  const Toolchain &Compiler;
  Bodies Body;
  MemoryDemand Memory;
  std::vector<LoopCode> Code;
};

} // namespace

KernelTime kernelTime(const Workload &Work, const Gpu &Device, const Toolchain &Compiler) {
  const Grid Launch(Work, Device, Compiler);
  return KernelModel(Launch).time();
}

} // namespace offload::costmodel
