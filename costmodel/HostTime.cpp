//===- HostTime.cpp - The same work on out-of-order cores -----------------===//

#include "costmodel/Chains.h"
#include "costmodel/Times.h"
#include "costmodel/Traffic.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {
namespace {

/// What one trip of a loop asks of a core.
struct TripLoad {
  double Issued = 0, Loads = 0, Stores = 0; ///< Instructions.
  double FloatCycles = 0, RoutineCycles = 0;
  double Mispredicted = 0; ///< Branches.
};

class HostModel {
public:
  HostModel(const Workload &Work, const Host &Machine, double Threads)
      : Work(Work), Machine(Machine), Threads(Threads), Scaling(std::min(Threads, Machine.Scaling)),
        Body(bodiesOf(Work)) {
    for (unsigned Index = 0; Index < Work.Loops.size(); ++Index)
      Unrolled.push_back(Work.unrolledSize(Index) <= Machine.UnrollLimit);
    for (unsigned Index = 0; Index < Work.Loops.size(); ++Index)
      Lanes.push_back(lanesOf(Index));
    for (const Instruction &Step : Work.Instructions)
      Latencies.push_back(std::min(1.0, Step.Count) * Step.When.Share *
                          (isArithmetic(Step.Opcode) ? Machine.Latency.at(Step.Opcode, Step.Ty)
                                                     : Machine.L1Cycles));
  }

  HostTime time() const {
    HostTime Time{.Memory = memorySeconds(),

                  .Threads = Threads};
    for (unsigned Index = 0; Index < Work.Loops.size(); ++Index) {
      Time.Compute += Work.Loops[Index].Runs * tripCycles(Index) / Machine.Clock;
      Time.Vectorised |= Lanes[Index] > 1;
    }
    if (Work.Tuned)
      assumeTuned(Time);
    Time.Seconds = std::hypot(Time.Compute, Time.Memory);
    return Time;
  }

private:
  /// A library moves each element once, and keeps the vector pipes full.
  void assumeTuned(HostTime &Time) const {
    double Bytes = 0;
    for (const ArrayBytes &ArrayBytes : bytesTouched(Work))
      Bytes += std::max(ArrayBytes.Read, ArrayBytes.Written) + ArrayBytes.Written;
    Time.Memory = std::min(Time.Memory, Bytes / bandwidth());
    double Operands = 0;
    for (const Instruction &Step : Work.Instructions)
      if (isArithmetic(Step.Opcode) && isFloating(Step.Ty))
        Operands += Work.runs(Step) * Step.Count *
                    (Step.Ty == Number::F64 ? sizeof(double) : sizeof(float));
    const double Width = std::max(Machine.VectorBytes, Machine.LibraryVectorBytes);
    Time.Compute = Operands / (Width * Machine.FloatPipes * Machine.Clock * Scaling);
    Time.Vectorised = true;
  }

  double bandwidth() const { return std::min(Machine.Bandwidth, Machine.CoreBandwidth * Threads); }

  /// Compilers vectorise a loop over neighbouring elements that calls nothing, once the loops
  /// inside it are unrolled.
  double lanesOf(unsigned Index) const {
    const Loop &Subject = Work.Loops[Index];
    // A short loop is vectorised before it is unrolled, if it fills a vector or asks for that.
    const bool FillsVector = Subject.Forced || Subject.Trips * sizeof(float) >= Machine.VectorBytes;
    if (Unrolled[Index] && (Lanes[Subject.Parent] > 1 || !FillsVector || !Work.isInnermost(Index)))
      return Lanes[Subject.Parent];
    if (!Subject.Vectorisable)
      return 1;
    double Widest = sizeof(float);
    for (unsigned Inner = Index; Inner < Work.Loops.size() && Work.isWithin(Inner, Index);
         ++Inner) {
      if (Inner != Index && (!Unrolled[Inner] || Work.Loops[Inner].FindsBest))
        return 1;
      for (const unsigned Member : Body[Inner]) {
        const Instruction &Step = Work.Instructions[Member];
        if (!hasVectorForm(Step, Index))
          return 1;
        if (Step.Ty == Number::F64 || (Step.Ty == Number::I64 && isAccess(Step.Opcode)))
          Widest = sizeof(double);
      }
    }
    return std::clamp(Machine.VectorBytes / Widest, 1.0, std::max(1.0, Subject.Trips));
  }

  bool hasVectorForm(const Instruction &Step, unsigned Along) const {
    if (Step.Opcode == Operation::Call)
      return false;
    if (isRoutine(Step.Opcode))
      return isFloating(Step.Ty) &&
             (Step.Opcode == Operation::Divide || Step.Opcode == Operation::Reciprocal);
    if ((Step.Opcode == Operation::Store && Step.When.OnData) ||
        (Step.Opcode == Operation::Atomic && !Work.Privatises))
      return false;
    return Work.Loops[Along].Forced || llvm::none_of(Step.Touches.Strides, [&](const Stride &Move) {
             return Move.Loop == Along &&
                    (Move.Scattered || std::abs(Move.Bytes) > Step.Touches.Bytes);
           });
  }

  TripLoad loadOf(unsigned Index) const {
    const Loop &Subject = Work.Loops[Index];
    TripLoad Trip{.Issued = Index == 0 || Unrolled[Index] ? 0 : Machine.LoopInstructions,
                  .Mispredicted = Subject.Ragged ? 1 / std::max(1.0, Subject.Trips) : 0};
    // Of n values in no order, about ln n after the first are the best so far.
    if (Subject.FindsBest && Subject.Trips > 1)
      Trip.Mispredicted += std::log(Subject.Trips) / Subject.Trips;
    for (const unsigned Member : Body[Index]) {
      const Instruction &Step = Work.Instructions[Member];
      const bool Hoisted = Work.isParallel(Index) && !Step.Varies;
      const double Times = Hoisted ? 0 : Step.Count * Step.When.Share;
      if (Step.Opcode == Operation::Call) {
        Trip.RoutineCycles += Step.Count * Step.When.Share;
        continue;
      }
      Trip.Issued += Times;
      if (isRoutine(Step.Opcode))
        Trip.RoutineCycles += Times * Machine.Cost.at(Step.Opcode, Step.Ty);
      else if (isArithmetic(Step.Opcode) && isFloating(Step.Ty))
        Trip.FloatCycles += Times / Machine.FloatPipes;
      else if (Step.Opcode == Operation::Atomic && !Work.Privatises)
        Trip.RoutineCycles += Times * Machine.AtomicCycles;
      Trip.Loads += isAccess(Step.Opcode) && Step.Opcode != Operation::Store ? Times : 0;
      Trip.Stores += isAccess(Step.Opcode) && Step.Opcode != Operation::Load ? Times : 0;
      if (Step.Opcode == Operation::Store && Step.When.OnData)
        Trip.Mispredicted =
            std::max(Trip.Mispredicted, std::min(Step.When.Share, 1 - Step.When.Share));
    }
    return Trip;
  }

  /// What the loop's own instructions take for each trip, spread over the threads.
  double tripCycles(unsigned Index) const {
    const Loop &Subject = Work.Loops[Index];
    const TripLoad Trip = loadOf(Index);
    const double Ports =
        std::max({Trip.Issued / Machine.IssueWidth, Trip.FloatCycles,
                  Trip.Loads / Machine.LoadsPerCycle, Trip.Stores / Machine.StoresPerCycle});
    const double Throughput = ((Ports + Trip.RoutineCycles) / Lanes[Index]) +
                              (Trip.Mispredicted * Machine.BranchMissCycles);

    // A core starts on the next run of a short loop while the chain of this one drains.
    const double Length = Trip.Issued * Subject.Trips;
    const double Window =
        Work.isInnermost(Index) && !Subject.InOrder && Work.Loops[Subject.Parent].Runs > 1
            ? Machine.Window * Scaling / Threads
            : 0;
    const double Chain = carriedChain(Work, Subject, Body[Index], Latencies) / Lanes[Index] *
                         (Length > 0 ? Length / (Length + Window) : 1);
    return std::max(Throughput / Scaling, Chain / Threads);
  }

  /// The bytes that pass below a cache of which each thread has \p Bytes.
  double bytesBelow(double Bytes, llvm::ArrayRef<Stream> Streams) const {
    const Cache Level{.Bytes = Bytes,
                      .Granule = Machine.LineBytes,
                      .Copies = Threads,
                      .WayBytes = Machine.PageBytes,
                      .Together = Box(Work.Loops.size(), 1)};
    double Sum = 0;
    for (const StreamTraffic &Moved : trafficBelow(Level, Work, Streams))
      Sum += std::max(Moved.Read.Bytes, Moved.Written.Bytes) +
             Moved.Written.Bytes; // A line is read before it is written.
    return Sum;
  }

  double pagesMissed(double Held, llvm::ArrayRef<Stream> Streams) const {
    const Cache Table{.Bytes = Held * Machine.PageBytes,
                      .Granule = Machine.PageBytes,
                      .Copies = Threads,
                      .Together = Box(Work.Loops.size(), 1)};
    double Sum = 0;
    for (const StreamTraffic &Moved : trafficBelow(Table, Work, Streams))
      Sum += std::max(Moved.Read.Bytes, Moved.Written.Bytes);
    return Sum / Machine.PageBytes;
  }

  /// No prefetcher foresees a gather. A core waits for several of its loads at once.
  double waitingSeconds(llvm::ArrayRef<Stream> Streams) const {
    if (llvm::none_of(Streams, [](const Stream &Own) { return Own.scatters(); }))
      return 0;
    // The threads read one table, so each finds all of the last level at its service.
    const Cache Level{.Bytes = Machine.L3Bytes,
                      .Granule = Machine.LineBytes,
                      .Together = Box(Work.Loops.size(), 1)};
    double Seconds = 0;
    for (const auto &[Own, Moved] : llvm::zip_equal(Streams, trafficBelow(Level, Work, Streams)))
      if (Own.scatters())
        Seconds += Moved.Read.Pieces * Machine.MemoryLatency / (Machine.MissesInFlight * Scaling);
    return Seconds;
  }

  double memorySeconds() const {
    const std::vector<Stream> Streams = findStreams(Work);
    const double CoreShare = Scaling / Threads;
    const double CoreCycles = Machine.Clock * Scaling;
    return std::max(
        {waitingSeconds(Streams),
         pagesMissed(Machine.Pages * CoreShare, Streams) * Machine.PageMissCycles / CoreCycles,
         bytesBelow(Machine.L1Bytes * CoreShare, Streams) / (Machine.L2PerCycle * CoreCycles),
         bytesBelow(Machine.L2Bytes * CoreShare, Streams) / (Machine.L3PerCycle * CoreCycles),
         bytesBelow(std::max(Machine.L3Bytes / Threads, Machine.L2Bytes * CoreShare), Streams) /
             bandwidth()});
  }

  const Workload &Work;
  const Host &Machine;
  double Threads, Scaling;
  Bodies Body;
  std::vector<bool> Unrolled;
  std::vector<double> Lanes, Latencies;
};

} // namespace

HostTime hostTime(const Workload &Work, const Host &Machine, Cores Using) {
  if (Using == Cores::One)
    return HostModel(Work, Machine, 1).time();
  const double Threads =
      Using == Cores::Shared ? Machine.Threads : std::clamp(Work.threads(), 1.0, Machine.Threads);
  HostTime Time = HostModel(Work, Machine, Threads).time();
  if (Using == Cores::All && Threads > 1)
    Time.Seconds += Time.Start = Machine.StartThreads;
  return Time;
}

} // namespace offload::costmodel
