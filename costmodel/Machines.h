//===- Machines.h - GPUs, hosts and toolchains, as numbers ----------------===//
//
// Every constant of the model is a field here, and comes from a device file.
// Fields.cpp gives each one its key, unit, plausible range and meaning. Values
// are in bytes, seconds and their ratios, unless the name says otherwise.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Operation.h"

#include <optional>
#include <string>
#include <vector>

namespace offload::costmodel {

enum class SourceKind : uint8_t { Datasheet, Published, Measured, Derived, Estimated };

/// Where a figure comes from.
struct Source {
  SourceKind Kind = SourceKind::Estimated;
  std::string Name;
  std::string Text;
  /// If there are any, it speaks of these devices, and is an estimate for all others.
  std::vector<std::string> Devices;
};
llvm::StringRef spelling(SourceKind Kind);
std::string describe(const Source &From); ///< "measured: triad, 1 GiB arrays".

struct Interval {
  double Low = 0, High = 0;
};

/// The time that something takes at one size.
struct Sample {
  double Bytes = 0, Seconds = 0;
};

/// One figure of a device file.
struct Figure {
  std::string Key; ///< "memory.bandwidth".
  double Value = 0;
  std::string Text; ///< The value with its unit.
  std::optional<Interval> Range;
  std::vector<Sample> BySize; ///< By rising size.
  Source From;
  std::string File;
  unsigned Line = 0;
};

enum class DescriptionKind : uint8_t { Gpu, Host, Toolchain };

/// A device file, with all that it inherits.
struct Description {
  DescriptionKind Kind = DescriptionKind::Gpu;
  std::string Name;
  std::string Title;
  std::vector<std::string> PciIds;     ///< "10de:2330".
  std::vector<std::string> DefaultFor; ///< A toolchain's programming models.
  std::vector<Figure> Figures;

  const Figure *find(llvm::StringRef Key) const;
};
llvm::StringRef spelling(DescriptionKind Kind);

/// A figure that depends on a size, where that was measured.
struct Curve {
  double Value = 0;
  std::vector<Sample> BySize;

  /// Between the samples, of which there must be one; that of the nearest outside them.
  double secondsAt(double Bytes) const;
};

struct Gpu {
  Description About;

  double Units = 0, Clock = 0, SimdWidth = 0;
  double ThreadsPerUnit = 0, GroupsPerUnit = 0;
  double RegistersPerUnit = 0, MostRegisters = 0; ///< Of 32 bits; the latter for each thread.
  double AssumedGroup = 0; ///< That a compiler leaves registers for, unless it is told.
  bool SinksArithmetic = false;
  double Fp32 = 0, Fp64 = 0; ///< Peak flops. Fp64 is 0 where the device lacks it.
  double IssueShare = 0, IntegerShare = 0, IssueCycles = 0;
  double MatrixShare = 0, MatrixFp64Share = 0, MatrixCycles = 0;
  double SquareShare = 0; ///< Of the cost of pow, what pow(x, 2) takes beyond a product.
  OperationTable Cost;    ///< In instructions of the pipe that runs it.
  OperationTable Latency; ///< In cycles.
  double Overlap = 0;     ///< The exponent of the norm by which competing limits combine.

  double Capacity = 0, Bandwidth = 0, CopyShare = 0, PeakBandwidth = 0, MemoryLatency = 0;
  double BurstBytes = 0, ScatteredReadBytes = 0, ScatteredWriteBytes = 0;

  double L2Bytes = 0, L2UsableShare = 0, L2Cycles = 0;
  double L2ReadPerCycle = 0, L2WritePerCycle = 0; ///< Bytes, for each unit.
  double L2ReadRequestBytes = 0, L2WriteRequestBytes = 0;
  double L2UnitWritePerCycle = 0, L2Parts = 0;
  double L3Bytes = 0, L3Bandwidth = 0; ///< 0 where L2 is the last level.

  double L1Bytes = 0, L1PerCycle = 0, L1LinesPerCycle = 0, L1StoreCycles = 0, L1Cycles = 0;
  double LineBytes = 0, SectorBytes = 0, BankBytes = 0;
  double ConstantCycles = 0;
  double GroupMemoryBytes = 0, BarrierCycles = 0, BroadcastBytes = 0;
  double GroupPerCycle = 0; ///< Bytes; 0 where group memory is a part of L1.
  double GroupAtomicCycles = 0, GroupRetryCycles = 0;

  double AtomicInteger = 0, AtomicFloat = 0; ///< Seconds each, on one address.
  double AtomicBytes = 0;
  Curve AtomicSpread; ///< Seconds each, by the size of the table.

  double LaunchQueued = 0, LaunchSynchronised = 0, LaunchSubmit = 0;
  double AllocationLatency = 0, AllocationRate = 0;
  double GroupDispatch = 0, GroupTurnaround = 0;

  bool SharesMemory = false; ///< With the host, so nothing needs copying.
  double LinkLatency = 0;
  /// A rate, and the times of whole copies. The pageable ones are 0 until attach() is called,
  /// unless the device's file gives them.
  Curve ToDevicePageable, ToHostPageable, ToDevicePinned, ToHostPinned;
  double MigrationRate = 0, MigrationBackShare = 0, PrefetchBackRate = 0, MigrationLatency = 0;

  double Error = 0;
  /// How many times Error a kernel may be off by, by what limits it.
  double DramSpread = 0, CacheSpread = 0, ComputeSpread = 0, LatencySpread = 0;
};

struct Host {
  Description About;

  double Threads = 0, Clock = 0;
  double Scaling = 0; ///< The arithmetic that all threads do, over that of one.
  double VectorBytes = 0, FloatPipes = 0, IssueWidth = 0, LoadsPerCycle = 0, StoresPerCycle = 0;
  double LibraryVectorBytes = 0, UnrollLimit = 0, LoopInstructions = 0;
  double Window = 0; ///< Instructions in flight.
  double BranchMissCycles = 0, AtomicCycles = 0;
  OperationTable Cost, Latency; ///< In cycles.

  double LineBytes = 0, PageBytes = 0, Pages = 0, PageMissCycles = 0;
  double L1Bytes = 0, L1Cycles = 0, L2Bytes = 0, L2PerCycle = 0; ///< Each core has its own.
  double L3Bytes = 0, L3PerCycle = 0;
  double Bandwidth = 0, CoreBandwidth = 0, PeakBandwidth = 0;
  double StartThreads = 0, MemoryLatency = 0, MissesInFlight = 0;
  double FirstTouch = 0, CoreFirstTouch = 0, ReturnedBlockBytes = 0, PinningRate = 0;
  /// Of copies from and to pageable memory, which the driver passes through a pinned buffer.
  Curve StagingToDevice, StagingToHost;

  double Error = 0;
};

/// Gives \p Device the pageable copies that it has in \p Machine.
void attach(Gpu &Device, const Host &Machine);

/// What a compiler and its runtime make of the hardware.
struct Toolchain {
  Description About;

  double GroupSize = 0, MostGroups = 0;
  bool Spreads = false;      ///< It makes groups smaller to have more of them.
  bool OneLane = false;      ///< Each warp runs a single iteration at a time.
  double BandwidthShare = 0; ///< Of the attainable bandwidth.
  double LaunchOverhead = 0, CopyOverhead = 0, ReductionOverhead = 0;
  double KernelOverhead = 0, SumOverhead = 0;
  double LoadsInFlight = 0, Unroll = 0, UnrollLimit = 0, SmallLoop = 0, SpilledValues = 0;
  double ThreadInstructions = 0, LoopInstructions = 0, LoopEntryInstructions = 0;
  double SumInstructions = 0;
  double BaseRegisters = 0;
  double MisalignedBytes = 0;
  /// A group that was made smaller still takes GroupSize iterations, in turns, and others get none.
  bool KeepsChunks = false;
  bool IgnoresRestrict = false;
  bool PoolsOnRequest = false; ///< Its runtime can be asked to keep freed device memory.
  double LookupOverhead = 0;
  bool SumsInTurns = false;
};

} // namespace offload::costmodel
