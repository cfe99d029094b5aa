#include "costmodel/GpuMemory.h"

#include "costmodel/Traffic.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <cmath>

namespace offload::costmodel {
namespace {

/// What one warp touches in one instruction.
struct Request {
  double Sectors = 0, Lines = 0;
  double Addresses = 0; ///< Distinct ones.
  double Bytes = 0,
         AllLines = 0;  ///< Of all warps over the whole launch; the bytes in whole sectors.
  double BankBytes = 0; ///< What could have passed through all the banks while the busiest works.
};

class DemandCounter {
public:
  explicit DemandCounter(const Grid &Launch)
      : Launch(Launch), Work(Launch.Work), Device(Launch.Device), Streams(findStreams(Work)),
        Warp(threadBox(Work, Launch.Lanes)), Group(threadBox(Work, Launch.GroupSize)),
        Wave(threadBox(Work, Launch.Resident * Launch.GroupSize)),
        Requests(Work.Instructions.size()) {
    Demand.Missed.resize(Work.Instructions.size());
    Demand.Lines.resize(Work.Instructions.size());
    Demand.Rounds.resize(Work.Instructions.size());
  }

  MemoryDemand count() && {
    for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions))
      if (isAccess(Step.Opcode) && Work.runs(Step) > 0)
        countRequests(Index);
      else if (Step.Opcode == Operation::Exchange)
        L1Cycles += Launch.warpRuns(Step) * Step.Count;
    countCacheMisses();
    countSpills();
    const double UnitSeconds = 1 / (Device.Clock * Device.Units);
    Demand.L1 = L1Cycles * UnitSeconds * Launch.Imbalance;
    Demand.L2 =
        std::max(L2Reads / Device.L2ReadPerCycle, L2Writes / Device.L2WritePerCycle) * UnitSeconds;
    const double Turning = 2 * std::min(DramReads, DramWrites) * (1 / Device.CopyShare - 1);
    Demand.Dram =
        (DramReads + DramWrites + Turning) / (Device.Bandwidth * Launch.Compiler.BandwidthShare);
    constexpr double Rounding = 1 + 1e-9;
    if (Demand.DramBytes > Demand.L2Bytes * Rounding ||
        Demand.L2Bytes > Demand.RequestedBytes * Rounding)
      llvm::report_fatal_error(
          "broken invariant: a level of memory passes on more than it is asked for");
    return std::move(Demand);
  }

private:
  Request requestOf(const Stream &Own, llvm::ArrayRef<double> Offset) const {
    Request Made;
    Made.Sectors = cover(Own, Offset, Warp, Device.SectorBytes).Bytes / Device.SectorBytes;
    Made.Lines = cover(Own, Offset, Warp, Device.LineBytes).Bytes / Device.LineBytes;
    Made.Addresses = std::min(Launch.Lanes, cover(Own, Offset, Warp, Own.Bytes).Bytes / Own.Bytes);
    Made.BankBytes = std::max(Own.Bytes, Device.BankBytes) * Device.SimdWidth;
    for (const Stride &Move : Own.Strides)
      if (!Move.Scattered && Warp[Move.Loop] > 1)
        Made.BankBytes =
            std::max(Made.BankBytes, Warp[Move.Loop] * alignmentOf(Move.Bytes, Device.L1PerCycle));
    return Made;
  }

  /// A thread's own arrays lie in global memory, word by word beside those of the other lanes. So
  /// a warp touches one line for each word that some lane wants.
  void countPrivate(unsigned Index, double Runs) {
    const Instruction &Step = Work.Instructions[Index];
    double Lines = std::ceil(Step.Touches.Bytes / Device.BankBytes);
    if (llvm::any_of(Step.Touches.Strides,
                     [&](const Stride &Move) { return Warp[Move.Loop] > 1; })) {
      const double Words =
          std::max(Lines, Work.Arrays[Step.Touches.Array].Bytes / Device.BankBytes);
      Lines = -Words * std::expm1(-Launch.Lanes * Lines / Words);
    }
    const double Bytes =
        Runs * std::min(Lines * Launch.Lanes * Device.BankBytes,
                        Launch.Lanes * std::max(Device.SectorBytes, Step.Touches.Bytes));
    L1Cycles += Runs * Lines * Device.LineBytes / Device.L1PerCycle;
    Demand.Missed[Index] = passPrivate(Bytes, Step.Opcode == Operation::Load);
  }

  /// Counts \p Bytes of the threads' own arrays or spilled values at the levels below L1.
  Misses passPrivate(double Bytes, bool Loads) {
    const double Spilled = Launch.Registers * Launch.SpilledShare * Device.BankBytes;
    const double OfGroup = (Work.bytesIn(Array::Space::Thread) + Spilled) * Launch.GroupSize;
    const Misses Missed{
        std::max(0.0, 1 - (Device.L1Bytes / (OfGroup * Launch.GroupsOnUnit))),
        std::max(0.0, 1 - (Device.L2Bytes * Device.L2UsableShare / (OfGroup * Launch.Resident)))};
    const double PastL1 = Loads ? Bytes * Missed.L1 : Bytes;
    const double PastL2 = std::min(PastL1, Bytes * Missed.L2);
    (Loads ? L2Reads : L2Writes) += PastL1;
    (Loads ? DramReads : DramWrites) += PastL2;
    Demand.RequestedBytes += Bytes;
    Demand.L2Bytes += PastL1;
    Demand.DramBytes += PastL2;
    return Missed;
  }

  /// A spilled value is stored once, through L1, and loaded again for its use.
  void countSpills() {
    if (Launch.SpilledShare == 0)
      return;
    double Values = 0;
    for (const Instruction &Step : Work.Instructions)
      if (Step.Opcode == Operation::Load || (isArithmetic(Step.Opcode) && isFloating(Step.Ty)))
        Values += Launch.warpRuns(Step) * std::min(1.0, Step.Count) * Launch.SpilledShare *
                  Launch.Compiler.SpilledValues;
    const double Bytes = Values * Device.SimdWidth * Device.BankBytes;
    Demand.SpillInstructions = 2 * Values;
    L1Cycles += 2 * Bytes / Device.L1PerCycle;
    passPrivate(Bytes, /*Loads=*/false);
    passPrivate(Bytes, /*Loads=*/true);
  }

  void countRequests(unsigned Index) {
    const Instruction &Step = Work.Instructions[Index];
    const Array::Space AddressSpace = Work.Arrays[Step.Touches.Array].AddressSpace;
    const double Runs = Launch.warpRuns(Step) * Step.Count;
    if (AddressSpace == Array::Space::Thread)
      return countPrivate(Index, Runs);
    const Stream Own = streamOf(Work, Index);
    Request &Made = Requests[Index] = requestOf(Own, Step.Touches.Offset);
    double Cycles = Made.BankBytes / Device.L1PerCycle;
    if (AddressSpace == Array::Space::Group) {
      if (Step.Opcode == Operation::Atomic)
        Cycles *= groupAtomicCycles(Index, Own, Made);
      else if (Step.Opcode == Operation::Load && isMergedBroadcast(Step, Made))
        Cycles *= std::min(1.0, Step.Touches.Bytes / Device.BroadcastBytes);
      // Of n lookups in a table, about ln n fall on the busiest of n banks.
      if (Own.scatters() && Step.Touches.Window > Device.L1PerCycle)
        Cycles *= std::max(1.0, std::log(Made.Addresses));
      L1Cycles += Runs * Cycles;
      return;
    }
    const double Busy = Launch.busyShare(Step);
    const double PerLine =
        Step.Opcode == Operation::Load ? 1 / Device.L1LinesPerCycle : Device.L1StoreCycles;
    // One address of constant memory is an operand of the instruction that uses it.
    if (Work.Arrays[Step.Touches.Array].IsConstant && Device.ConstantCycles > 0)
      L1Cycles += Runs * std::max(0.0, (Busy * Made.Addresses) - 1) * Device.ConstantCycles;
    else
      L1Cycles += Runs * std::max(Cycles, Busy * Made.Lines * PerLine);
    Demand.Lines[Index] = Busy * Made.Lines;
    Made.Bytes = Runs * std::max(1.0, Busy * Made.Sectors) * Device.SectorBytes;
    Made.AllLines = Runs * Busy * Made.Lines;
    Demand.RequestedBytes += Made.Bytes * (Step.Opcode == Operation::Atomic ? 2 : 1);
    if (Step.Opcode == Operation::Atomic)
      countAtomics(Step, Own, Made);
    noteWaste(Index, Runs, Made);
  }

  /// Whether an unrolled loop has all lanes read one word after another, which makes a wider load.
  bool isMergedBroadcast(const Instruction &Step, const Request &Made) const {
    return Made.Addresses <= 1 && llvm::any_of(Step.Touches.Strides, [&](const Stride &Move) {
             return !Work.isParallel(Move.Loop) && Work.Loops[Move.Loop].FixedTrips &&
                    Move.Bytes == Step.Touches.Bytes;
           });
  }

  /// The lanes on one address take turns. Where an update is a compare-and-swap, only one of them
  /// succeeds in a round, and each warp that is not done yet tries again.
  double groupAtomicCycles(unsigned Index, const Stream &Own, const Request &Made) {
    const Instruction &Step = Work.Instructions[Index];
    const double Busy = Launch.busyShare(Step);
    const double Turns = std::max(1.0, Busy * Launch.Lanes / Made.Addresses);
    if (!isFloating(Step.Ty)) // Compilers add up a warp's integers before they update one address.
      return Device.GroupAtomicCycles * (Made.Addresses <= 1 && !Own.scatters() ? 1 : Turns);
    if (Device.GroupRetryCycles == 0)
      return Device.GroupAtomicCycles * Turns;
    const double InGroup = cover(Own, Own.Writes, Group, Own.Bytes).Bytes / Own.Bytes;
    const double Rounds = std::max(1.0, Step.When.Share * Launch.GroupSize / InGroup);
    Demand.Rounds[Index] = Rounds;
    return Device.GroupRetryCycles * Turns * (1 + std::max(1.0, Rounds / Turns)) / 2;
  }

  void countAtomics(const Instruction &Step, const Stream &Own, const Request &Made) {
    const Box Running = withInnerLoops(Work, Wave, Work.ParallelDepth);
    const double Table = cover(Own, Own.Writes, Running, Own.Bytes).Bytes;
    const bool Scatters = Own.scatters();
    // Compilers add up a warp's integers before they update one address.
    const bool Merged = !Scatters && Made.Addresses <= 1 && !isFloating(Step.Ty);
    const double Updates = Merged ? Launch.warpRuns(Step) : Work.runs(Step);
    const double OnOneAddress = isFloating(Step.Ty) ? Device.AtomicFloat : Device.AtomicInteger;
    const double Spread = Device.AtomicSpread.BySize.empty() ? Device.AtomicSpread.Value
                                                             : Device.AtomicSpread.secondsAt(Table);
    // Neighbouring words of a sector are updated at once, but the halves of a word are not.
    const double Passes = Scatters || Own.Bytes < Device.BankBytes
                              ? Updates
                              : Updates * Made.Sectors / Made.Addresses;
    Demand.Atomics += std::max(Updates * OnOneAddress * Own.Bytes / Table, Passes * Spread);
  }

  void noteWaste(unsigned Index, double Runs, const Request &Made) {
    const double Useful =
        Made.Addresses * Work.Instructions[Index].Touches.Bytes / Device.SectorBytes;
    const double Wasted = Runs * (Made.Sectors - std::ceil(Useful));
    if (Made.Addresses > 1 && Wasted > MostWasted) {
      MostWasted = Wasted;
      Demand.Wasteful = {Index, Useful / Made.Sectors};
    }
  }

  /// The groups on a unit share its L1, and cannot need more between them than the whole wave.
  double sharedFetches(const Stream &Subject, double Fetched) const {
    const Box Whole = withInnerLoops(Work, Group, 0);
    const double All = cover(Subject, Subject.Reads, Whole, Device.SectorBytes).Bytes;
    if (All <= Device.L1Bytes / static_cast<double>(Streams.size()))
      Fetched = std::min(Fetched, All * std::min(Launch.Groups, Device.Units));
    const double OfGroup = cover(Subject, Subject.Reads, Group, Device.SectorBytes).Bytes;
    const double OfWave = cover(Subject, Subject.Reads, Wave, Device.SectorBytes).Bytes;
    return Fetched * std::min(1.0, OfWave / (OfGroup * Launch.GroupsOnUnit));
  }

  void countCacheMisses() {
    const Cache L1{.Bytes = Device.L1Bytes / Launch.GroupsOnUnit,
                   .Granule = Device.SectorBytes,
                   .Together = Group,
                   .Root = Work.ParallelDepth};
    const Cache L2{.Bytes = Device.L2Bytes,
                   .UsableShare = Device.L2UsableShare,
                   .Granule = Device.BurstBytes,
                   .Together = Wave};
    for (const auto &[Stream, FromL2, FromDram] : llvm::zip_equal(
             Streams, trafficBelow(L1, Work, Streams), trafficBelow(L2, Work, Streams))) {
      const double Loaded = requested(Stream, Operation::Load);
      const double Updated = requested(Stream, Operation::Atomic); // These are done in L2.
      const double Fetched =
          Loaded > 0 ? std::min(Loaded, sharedFetches(Stream, FromL2.Read.Bytes)) : 0;
      Demand.L2Bytes += Fetched + (2 * Updated);
      const double Read = countDram(FromDram, Fetched + Updated, countStores(Stream) + Updated);
      if (Fetched + Updated > 0)
        countFetches(Stream, Fetched > 0 ? Fetched : std::min(Updated, FromL2.Read.Bytes), Read);
    }
  }

  double requested(const Stream &Subject, Operation Opcode) const {
    double Bytes = 0;
    for (const unsigned Member : Subject.Members)
      Bytes += Work.Instructions[Member].Opcode == Opcode ? Requests[Member].Bytes : 0;
    return Bytes;
  }

  /// L1 passes every write on, and returns their bytes. Those of one trip to the fields of a
  /// record are each a request, but share their sectors.
  double countStores(const Stream &Subject) {
    double Lines = 0, Sectors = 0;
    for (const unsigned Member : Subject.Members)
      if (Work.Instructions[Member].Opcode == Operation::Store) {
        Lines += Requests[Member].AllLines;
        Sectors += Requests[Member].Sectors;
      }
    if (Sectors == 0)
      return 0;
    const double Distinct =
        cover(Subject, Subject.Writes, Warp, Device.SectorBytes).Bytes / Device.SectorBytes;
    const double Bytes = requested(Subject, Operation::Store) * std::min(1.0, Distinct / Sectors);
    L2Writes += std::max(Bytes, Lines * Device.L2WriteRequestBytes);
    Demand.L2Bytes += Bytes;
    return Bytes;
  }

  void countFetches(const Stream &Subject, double FromL2, double FromDram) {
    const Request &Made = Requests[Subject.Members.front()];
    const double Sectors = FromL2 / Device.SectorBytes;
    if (Work.Instructions[Subject.Members.front()].Opcode != Operation::Atomic) {
      const double Lines = Sectors * Made.Lines / Made.Sectors;
      L2Reads += std::max(FromL2, Lines * Device.L2ReadRequestBytes);
      L1Cycles += Lines; // Storing what arrives takes L1 a cycle too.
    }
    // Whoever needs a line that is on its way waits as long as the warp that asked first.
    const double Trips = Work.Loops[Subject.Loop].Runs / Launch.GroupSize;
    const Misses Missed{Sectors / Trips, FromDram / Device.BurstBytes * Launch.Resident / Trips};
    for (const unsigned Member : Subject.Members)
      Demand.Missed[Member] = Missed;
  }

  /// DRAM sees no sector that L2 was not asked for, though it moves each with the rest of its
  /// burst. Returns the bytes that are read.
  double countDram(const StreamTraffic &Moved, double AskedToRead, double AskedToWrite) {
    const double Rounding = std::max(1.0, Device.BurstBytes / Device.SectorBytes);
    auto ShareOf = [&](const Cover &Covered, double Asked) {
      return Covered.Bytes > 0 ? std::min(1.0, Asked * Rounding / Covered.Bytes) : 0;
    };
    const double Reads = ShareOf(Moved.Read, AskedToRead);
    const double Writes = ShareOf(Moved.Written, AskedToWrite);
    DramReads += Reads * std::max(Moved.Read.Bytes, Moved.Read.Pieces * Device.ScatteredReadBytes);
    DramWrites += Writes * std::max(Moved.Written.Bytes + Moved.Filled,
                                    Moved.Written.Pieces * Device.ScatteredWriteBytes);
    Demand.DramBytes +=
        std::min(Moved.Read.Bytes, AskedToRead) + std::min(Moved.Written.Bytes, AskedToWrite);
    return Reads * Moved.Read.Bytes;
  }

  const Grid &Launch;
  const Workload &Work;
  const Gpu &Device;
  std::vector<Stream> Streams;
  Box Warp, Group, Wave;
  std::vector<Request> Requests;
  MemoryDemand Demand;
  double L1Cycles = 0, L2Reads = 0, L2Writes = 0, DramReads = 0, DramWrites = 0, MostWasted = 0;
};

} // namespace

MemoryDemand memoryDemand(const Grid &Launch) { return DemandCounter(Launch).count(); }

} // namespace offload::costmodel
