#include "costmodel/GpuMemory.h"

#include "costmodel/Traffic.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <cmath>
#include <map>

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
        GroupCycles += Launch.warpRuns(Step) * Step.Count * Device.SimdWidth * Device.BankBytes *
                       (Step.Ty == Number::F64 || Step.Ty == Number::I64 ? 2 : 1) / GroupPerCycle;
    countCacheMisses();
    countSpills();
    const double UnitSeconds = 1 / (Device.Clock * Device.Units);
    Demand.L1 =
        (Device.GroupPerCycle > 0 ? std::max(L1Cycles, GroupCycles) : L1Cycles + GroupCycles) *
        UnitSeconds * Launch.Imbalance;
    Demand.L2 = std::max({L2Reads / Device.L2ReadPerCycle, L2Writes / Device.L2WritePerCycle,
                          L2Writes * Launch.Imbalance /
                              std::max(Device.L2UnitWritePerCycle, Device.L2WritePerCycle)}) *
                UnitSeconds;
    const double Turning = 2 * std::min(DramReads, DramWrites) * (1 / Device.CopyShare - 1);
    Demand.Dram = secondsBelowL2(DramReads + DramWrites + Turning) / Launch.Compiler.BandwidthShare;
    constexpr double Rounding = 1 + 1e-9;
    if (Demand.DramBytes > Demand.L2Bytes * Rounding ||
        Demand.L2Bytes > Demand.RequestedBytes * Rounding)
      llvm::report_fatal_error(
          "broken invariant: a level of memory passes on more than it is asked for");
    return std::move(Demand);
  }

private:
  /// For \p Bytes that one undivided L2 would pass on.
  double secondsBelowL2(double Bytes) const {
    if (Device.L3Bytes == 0 || Device.L3Bandwidth == 0)
      return (Bytes + Refetched) / Device.Bandwidth;
    double PastL3 = 0;
    for (const StreamTraffic &Moved : trafficBelow({.Bytes = Device.L3Bytes,
                                                    .UsableShare = Device.L2UsableShare,
                                                    .Granule = Device.BurstBytes,
                                                    .Together = Wave},
                                                   Work, Streams))
      PastL3 += Moved.Read.Bytes + Moved.Written.Bytes;
    const double Missed = BelowL2 > 0 ? std::min(1.0, PastL3 / BelowL2) : 1;
    return std::max((Bytes + Refetched) / std::max(Device.L3Bandwidth, Device.Bandwidth),
                    Missed * Bytes / Device.Bandwidth);
  }

  /// Where L2 is in parts, each of those that has a group which wants a sector fetches it anew.
  void countRefetches(double Fetched, double Distinct) {
    const double Wanting = Distinct > 0 ? Fetched / Distinct : 0, Parts = Device.L2Parts;
    if (Wanting > 1 && Parts > 1)
      Refetched += Distinct * ((Parts * (1 - std::pow(1 - (1 / Parts), Wanting))) - 1);
  }

  Request requestOf(const Stream &Own, llvm::ArrayRef<double> Offset, double BankRow) const {
    Request Made;
    Made.Sectors = cover(Own, Offset, Warp, Device.SectorBytes).Bytes / Device.SectorBytes;
    Made.Lines = cover(Own, Offset, Warp, Device.LineBytes).Bytes / Device.LineBytes;
    Made.Addresses = std::min(Launch.Lanes, cover(Own, Offset, Warp, Own.Bytes).Bytes / Own.Bytes);
    Made.BankBytes = std::max(Own.Bytes, Device.BankBytes) * Device.SimdWidth;
    for (const Stride &Move : Own.Strides)
      if (!Move.Scattered && Warp[Move.Loop] > 1)
        Made.BankBytes =
            std::max(Made.BankBytes, Warp[Move.Loop] * alignmentOf(Move.Bytes, BankRow));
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
    Demand.Missed[Index] =
        passPrivate(Bytes, Step.Opcode == Operation::Load, privateBytesBeside(Step));
  }

  /// What a thread keeps of its own arrays in the caches while it runs \p Step. If the outermost
  /// loop around comes back to that array, it competes only with the others that the loop comes
  /// back to, and with what one trip touches of the rest.
  double privateBytesBeside(const Instruction &Step) {
    unsigned Outermost = Work.ParallelDepth;
    for (unsigned Loop = Step.Loop; Loop > Work.ParallelDepth; Loop = Work.Loops[Loop].Parent)
      if (Work.Loops[Loop].Trips >= 2)
        Outermost = Loop;
    auto [Entry, IsNew] = PrivateBytes.try_emplace(Outermost, Work.Arrays.size());
    std::vector<double> &Touched = Entry->second;
    if (IsNew)
      for (const Instruction &Other : Work.Instructions)
        if (isAccess(Other.Opcode) && Work.isWithin(Other.Loop, Outermost))
          Touched[Other.Touches.Array] += Work.runs(Other) * Other.Touches.Bytes / Work.threads();
    auto IsReused = [&](unsigned Index) { return Touched[Index] > 2 * Work.Arrays[Index].Bytes; };
    if (!IsReused(Step.Touches.Array))
      return Work.bytesIn(Array::Space::Thread);
    double Bytes = 0;
    for (const auto &[Index, Own] : llvm::enumerate(Work.Arrays))
      if (Own.AddressSpace == Array::Space::Thread)
        Bytes += IsReused(Index) ? Own.Bytes
                                 : Touched[Index] / std::max(1.0, Work.Loops[Outermost].Trips);
    return Bytes;
  }

  /// Counts \p Bytes of the threads' own arrays or spilled values at the levels below L1. Each
  /// thread has \p Held bytes of arrays in use.
  Misses passPrivate(double Bytes, bool Loads, double Held) {
    const double Spilled = Launch.Registers * Launch.SpilledShare * Device.BankBytes;
    const double OfGroup = (Held + Spilled) * Launch.GroupSize;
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
    for (const bool Loads : {false, true})
      passPrivate(Bytes, Loads, Work.bytesIn(Array::Space::Thread));
  }

  void countRequests(unsigned Index) {
    const Instruction &Step = Work.Instructions[Index];
    const Array::Space AddressSpace = Work.Arrays[Step.Touches.Array].AddressSpace;
    const double Runs = Launch.warpRuns(Step) * Step.Count;
    if (AddressSpace == Array::Space::Thread)
      return countPrivate(Index, Runs);
    const Stream Own = streamOf(Work, Index);
    const double BankRow = AddressSpace == Array::Space::Group ? GroupPerCycle : Device.L1PerCycle;
    Request &Made = Requests[Index] = requestOf(Own, Step.Touches.Offset, BankRow);
    double Cycles = Made.BankBytes / BankRow;
    if (AddressSpace == Array::Space::Group) {
      if (Step.Opcode == Operation::Atomic)
        Cycles *= groupAtomicCycles(Index, Own, Made);
      else if (isMerged(Step) && Made.Addresses <= 1)
        Cycles *= std::min(1.0, Step.Touches.Bytes / Device.BroadcastBytes);
      else if (isMerged(Step) && isMisaligned(Step))
        Cycles = Launch.Lanes * Step.Touches.Bytes / Launch.Compiler.MisalignedBytes;
      // Of n lookups in a table, about ln n fall on the busiest of n banks.
      if (Own.scatters() && Step.Touches.Window > BankRow)
        Cycles *= std::max(1.0, std::log(Made.Addresses));
      GroupCycles += Runs * Cycles;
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

  /// Whether the compiler merges loads although the lanes start between the wider load's places.
  bool isMisaligned(const Instruction &Step) const {
    const double Wider = Launch.Compiler.MisalignedBytes;
    return Wider > Step.Touches.Bytes &&
           llvm::any_of(Step.Touches.Strides, [&](const Stride &Move) {
             return Warp[Move.Loop] > 1 && alignmentOf(Move.Bytes, Wider) < Wider;
           });
  }

  /// Whether an unrolled loop has each lane read one word after another, which makes a wider load.
  bool isMerged(const Instruction &Step) const {
    return Step.Opcode == Operation::Load &&
           llvm::any_of(Step.Touches.Strides, [&](const Stride &Move) {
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
                              : Updates * cover(Own, Own.Writes, Warp, Device.AtomicBytes).Bytes /
                                    Device.AtomicBytes / Made.Addresses;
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
      BelowL2 += FromDram.Read.Bytes + FromDram.Written.Bytes;
      countRefetches(Fetched, Read);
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
    const double Trips = Launch.warpRuns(Subject.Loop) * Launch.Lanes / Launch.GroupSize;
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
  std::map<unsigned, std::vector<double>> PrivateBytes; ///< By loop and array, for each thread.
  MemoryDemand Demand;
  double GroupPerCycle = Device.GroupPerCycle > 0 ? Device.GroupPerCycle : Device.L1PerCycle;
  double GroupCycles = 0, BelowL2 = 0, Refetched = 0;
  double L1Cycles = 0, L2Reads = 0, L2Writes = 0, DramReads = 0, DramWrites = 0, MostWasted = 0;
};

} // namespace

MemoryDemand memoryDemand(const Grid &Launch) { return DemandCounter(Launch).count(); }

} // namespace offload::costmodel
