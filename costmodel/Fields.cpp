#include "costmodel/Fields.h"

#include "llvm/ADT/STLExtras.h"

namespace offload::costmodel {
namespace {

using enum Dimension;
constexpr bool Optional = true;

template <class Machine>
std::vector<Field> withOperations(std::vector<Field> Fields, Dimension CostUnit,
                                  llvm::StringRef CostMeaning) {
  auto AddTable = [&](llvm::StringRef Group, OperationTable Machine::*Table, Dimension Unit,
                      llvm::StringRef Meaning) {
    for (const Number Ty : {Number::I32, Number::I64, Number::F32, Number::F64})
      for (unsigned Index = 0; Index < ArithmeticCount; ++Index)
        if (const auto Opcode = static_cast<Operation>(Index); applies(Opcode, Ty))
          Fields.push_back({(Group + "." + spelling(Ty) + "." + spelling(Opcode)).str(),
                            Unit,
                            {0.01, 1e5},
                            TableCell<Machine>{Table, Opcode, Ty},
                            Meaning});
  };
  AddTable("cost", &Machine::Cost, CostUnit, CostMeaning);
  AddTable("latency", &Machine::Latency, Cycles, "Until the result can be used");
  return Fields;
}

// clang-format off
std::vector<Field> gpuFields() {
  return withOperations<Gpu>({
    {"compute.units", Count, {1, 1e5}, &Gpu::Units,
     "SMs, compute units, Xe-cores or subslices: what one work-group runs on"},
    {"compute.clock", Hertz, {1e8, 1e10}, &Gpu::Clock, "Under load"},
    {"compute.simd_width", Count, {1, 128}, &Gpu::SimdWidth, "Lanes of a warp or sub-group"},
    {"compute.threads_per_unit", Count, {16, 65536}, &Gpu::ThreadsPerUnit, "Resident work-items"},
    {"compute.groups_per_unit", Count, {1, 1024}, &Gpu::GroupsPerUnit, "Resident work-groups"},
    {"compute.registers", Count, {256, 1e7}, &Gpu::RegistersPerUnit, "Of 32 bits, in each unit"},
    {"compute.thread_registers", Count, {8, 4096}, &Gpu::MostRegisters,
     "The most that one work-item can have; the rest is spilled"},
    {"compute.assumed_group", Count, {0, 4096}, &Gpu::AssumedGroup,
     "Work-items that its compiler leaves registers for, in a kernel without launch bounds"},
    {"compute.sinks_arithmetic", Flag, {0, 1}, &Gpu::SinksArithmetic,
     "Its compiler moves unrolled sums behind the test that guards their store, but not their loads"},
    {"compute.fp32", FlopRate, {1e9, 1e16}, &Gpu::Fp32,
     "Peak of scalar code; a multiply-add counts 2"},
    {"compute.fp64", FlopRate, {0, 1e16}, &Gpu::Fp64, "Likewise; 0 where the device lacks it"},
    {"matrix.fp16", Count, {0.1, 1000}, &Gpu::MatrixShare,
     "Times compute.fp32 that a warp's products of 16-bit matrices reach"},
    {"matrix.fp64", Count, {0.1, 1000}, &Gpu::MatrixFp64Share, "Likewise, times compute.fp64"},
    {"matrix.latency", Cycles, {1, 1e4}, &Gpu::MatrixCycles, "Until a product can be added to"},
    {"compute.issue_share", Share, {0.1, 8}, &Gpu::IssueShare,
     "Rate of all instructions, against FP32 ones"},
    {"compute.integer_share", Share, {0.01, 8}, &Gpu::IntegerShare,
     "Rate of integer instructions, against FP32 ones"},
    {"compute.issue_interval", Cycles, {0.1, 64}, &Gpu::IssueCycles,
     "Between independent instructions of one warp"},
    {"compute.overlap", Count, {1, 100}, &Gpu::Overlap,
     "Exponent of the norm of competing limits: 1 adds them, 100 takes the largest"},
    {"compute.square", Share, {0, 2}, &Gpu::SquareShare,
     "Of the cost of pow, what pow(x, 2) takes; 0 where the compiler makes it a product"},
    {"memory.capacity", Bytes, {1e7, 1e14}, &Gpu::Capacity,
     "Left out where it is the host's", Optional},
    {"memory.bandwidth", ByteRate, {1e8, 1e14}, &Gpu::Bandwidth, "What streaming code attains"},
    {"memory.copy_share", Share, {0.1, 1}, &Gpu::CopyShare,
     "Of that, what is left with as many writes as reads"},
    {"memory.peak_bandwidth", ByteRate, {1e8, 1e14}, &Gpu::PeakBandwidth, "At the pins", Optional},
    {"memory.latency", Seconds, {1e-8, 1e-5}, &Gpu::MemoryLatency,
     "Of a load that misses every cache"},
    {"memory.burst", Bytes, {8, 1024}, &Gpu::BurstBytes, "The least that is read at once"},
    {"memory.scattered_read", Bytes, {8, 4096}, &Gpu::ScatteredReadBytes,
     "What could be streamed in the time of one random read"},
    {"memory.scattered_write", Bytes, {8, 4096}, &Gpu::ScatteredWriteBytes,
     "What could be streamed in the time of one random write"},
    {"l2.capacity", Bytes, {1e4, 1e11}, &Gpu::L2Bytes, "Of the last-level cache, unless l3 is given"},
    {"l2.parts", Count, {1, 64}, &Gpu::L2Parts,
     "Dies that each have their own share of it, and get the groups in turn"},
    {"l2.usable", Share, {0.05, 1}, &Gpu::L2UsableShare, "What can be filled before misses start"},
    {"l2.latency", Cycles, {5, 5000}, &Gpu::L2Cycles, "Of a load that hits there"},
    {"l2.read", BytesPerCycle, {1, 1024}, &Gpu::L2ReadPerCycle, "For each unit, with all reading"},
    {"l2.write", BytesPerCycle, {1, 1024}, &Gpu::L2WritePerCycle,
     "For each unit, with all writing"},
    {"l2.read_request", Bytes, {4, 1024}, &Gpu::L2ReadRequestBytes,
     "What could be streamed in the time of a read from a line of its own"},
    {"l2.write_request", Bytes, {4, 1024}, &Gpu::L2WriteRequestBytes,
     "What could be streamed in the time of a write to a line of its own"},
    {"l2.unit_write", BytesPerCycle, {1, 1024}, &Gpu::L2UnitWritePerCycle,
     "For a unit that writes alone"},
    {"l3.capacity", Bytes, {1e4, 1e11}, &Gpu::L3Bytes, "Of a cache beside the memory", Optional},
    {"l3.bandwidth", ByteRate, {1e8, 1e14}, &Gpu::L3Bandwidth, "Of streams that fit it", Optional},
    {"l1.capacity", Bytes, {64, 1e8}, &Gpu::L1Bytes, "Usable for data, in each unit"},
    {"l1.bandwidth", BytesPerCycle, {4, 4096}, &Gpu::L1PerCycle, "For each unit"},
    {"l1.lines_per_cycle", Count, {0.1, 64}, &Gpu::L1LinesPerCycle, "Lines looked up in a cycle"},
    {"l1.store", Cycles, {0.1, 64}, &Gpu::L1StoreCycles, "To pass on a write, for each line"},
    {"l1.constant", Cycles, {0, 64}, &Gpu::ConstantCycles,
     "For each further address that a warp reads from constant memory; 0 if that is ordinary memory"},
    {"l1.latency", Cycles, {1, 1000}, &Gpu::L1Cycles, "Of a load that hits there"},
    {"l1.line", Bytes, {16, 1024}, &Gpu::LineBytes, "What one tag covers"},
    {"l1.sector", Bytes, {4, 1024}, &Gpu::SectorBytes, "The least that a miss fetches"},
    {"l1.bank", Bytes, {1, 64}, &Gpu::BankBytes, "The width of a bank"},
    {"group.memory", Bytes, {1024, 1e8}, &Gpu::GroupMemoryBytes, "Shared memory in each unit"},
    {"group.bandwidth", BytesPerCycle, {0, 4096}, &Gpu::GroupPerCycle,
     "Of shared memory, for each unit; 0 where that is a part of L1"},
    {"group.barrier", Cycles, {1, 1e4}, &Gpu::BarrierCycles, "With all warps already there"},
    {"group.broadcast", Bytes, {1, 64}, &Gpu::BroadcastBytes,
     "Of neighbouring words that all lanes read from shared memory, what passes as one access"},
    {"group.atomic", Cycles, {0.1, 1e3}, &Gpu::GroupAtomicCycles,
     "Of an atomic update of shared memory, for each lane on one address"},
    {"group.atomic_retry", Cycles, {0, 1e3}, &Gpu::GroupRetryCycles,
     "Of each attempt of a warp at a floating-point one; 0 where that is one instruction too"},
    {"group.dispatch", Seconds, {1e-12, 1e-5}, &Gpu::GroupDispatch,
     "For each group of an empty grid"},
    {"group.turnaround", Seconds, {0, 1e-4}, &Gpu::GroupTurnaround,
     "For which a group holds its place beyond its own work"},
    {"atomics.integer", Seconds, {1e-12, 1e-5}, &Gpu::AtomicInteger, "Each, all on one address"},
    {"atomics.float", Seconds, {1e-12, 1e-5}, &Gpu::AtomicFloat, "Each, all on one address"},
    {"atomics.width", Bytes, {4, 1024}, &Gpu::AtomicBytes, "Of neighbouring words, what is updated at once"},
    {"atomics.spread", Seconds, {1e-13, 1e-5}, &Gpu::AtomicSpread,
     "Each, on random words of a table in the cache; by_size is by the table's size"},
    {"launch.queued", Seconds, {1e-8, 1e-2}, &Gpu::LaunchQueued, "An empty kernel in a queue"},
    {"launch.synchronised", Seconds, {1e-8, 1e-2}, &Gpu::LaunchSynchronised,
     "An empty kernel that the host waits for"},
    {"launch.submit", Seconds, {1e-8, 1e-2}, &Gpu::LaunchSubmit,
     "What the host spends to queue a launch or a copy"},
    {"allocation.latency", Seconds, {0, 1e-1}, &Gpu::AllocationLatency,
     "To allocate and free a small block of device memory"},
    {"allocation.rate", ByteRate, {1e7, 1e15}, &Gpu::AllocationRate, "Of a large block, beyond that"},
    {"link.shares_memory", Flag, {0, 1}, &Gpu::SharesMemory, "With the host; nothing is copied"},
    {"link.latency", Seconds, {1e-8, 1e-2}, &Gpu::LinkLatency, "Of the smallest copy"},
    {"link.to_device_pageable", ByteRate, {1e7, 1e13}, &Gpu::ToDevicePageable,
     "Only to override the host's staging, for a pair that was measured together", Optional},
    {"link.to_host_pageable", ByteRate, {1e7, 1e13}, &Gpu::ToHostPageable, "Likewise", Optional},
    {"link.to_device_pinned", ByteRate, {1e7, 1e13}, &Gpu::ToDevicePinned,
     "Of large copies; by_size gives the times of whole copies"},
    {"link.to_host_pinned", ByteRate, {1e7, 1e13}, &Gpu::ToHostPinned, "Likewise"},
    {"link.migration", ByteRate, {1e7, 1e13}, &Gpu::MigrationRate,
     "Of managed memory that moves on demand"},
    {"link.migration_back", Share, {0.01, 100}, &Gpu::MigrationBackShare,
     "Of that rate, what faults on the host reach"},
    {"link.prefetch_back", ByteRate, {1e7, 1e13}, &Gpu::PrefetchBackRate,
     "Of a prefetch to the host, unless the link is slower"},
    {"link.migration_latency", Seconds, {0, 1e-2}, &Gpu::MigrationLatency, "Of the first fault"},
    {"model.error", Share, {0, 10}, &Gpu::Error, "By which a time is typically off; sets ranges"},
    {"model.dram_spread", Count, {0, 100}, &Gpu::DramSpread,
     "Times model.error that holds four in five kernels which DRAM or their launch limits"},
    {"model.cache_spread", Count, {0, 100}, &Gpu::CacheSpread, "Likewise, for the caches, atomics and dispatch"},
    {"model.compute_spread", Count, {0, 100}, &Gpu::ComputeSpread, "Likewise, for arithmetic"},
    {"model.latency_spread", Count, {0, 100}, &Gpu::LatencySpread, "Likewise, for latency"},
  }, Count, "In instructions of the pipe that runs it");
}

std::vector<Field> hostFields() {
  return withOperations<Host>({
    {"compute.threads", Count, {1, 1e4}, &Host::Threads, "Hardware threads"},
    {"compute.scaling", Count, {0.5, 1e4}, &Host::Scaling,
     "The arithmetic that all threads do, over that of one"},
    {"compute.clock", Hertz, {1e8, 1e10}, &Host::Clock, "Of one core under load"},
    {"compute.vector", Bytes, {4, 256}, &Host::VectorBytes, "The width that compilers choose"},
    {"compute.library_vector", Bytes, {0, 256}, &Host::LibraryVectorBytes,
     "The width that tuned libraries use, if it is greater"},
    {"compute.float_pipes", Count, {0.25, 16}, &Host::FloatPipes, "Multiply-adds in a cycle"},
    {"compute.issue_width", Count, {1, 32}, &Host::IssueWidth, "Instructions in a cycle"},
    {"compute.loads", Count, {0.25, 16}, &Host::LoadsPerCycle, "In a cycle"},
    {"compute.stores", Count, {0.25, 16}, &Host::StoresPerCycle, "In a cycle"},
    {"compute.window", Count, {1, 1e4}, &Host::Window, "Instructions in flight"},
    {"compute.unroll_limit", Count, {1, 1e5}, &Host::UnrollLimit,
     "Instructions in the largest loop that compilers unroll whole"},
    {"compute.loop_instructions", Count, {0, 100}, &Host::LoopInstructions,
     "To count, test and branch"},
    {"compute.branch_miss", Cycles, {1, 200}, &Host::BranchMissCycles, "Of a wrong prediction"},
    {"compute.atomic", Cycles, {1, 1e4}, &Host::AtomicCycles, "Of an atomic update"},
    {"compute.start_threads", Seconds, {0, 1e-1}, &Host::StartThreads, "An empty parallel loop"},
    {"l1.line", Bytes, {16, 1024}, &Host::LineBytes, "Of every cache"},
    {"l1.capacity", Bytes, {1e3, 1e8}, &Host::L1Bytes, "For each core"},
    {"l1.latency", Cycles, {1, 100}, &Host::L1Cycles, "Of a load that hits there"},
    {"l2.capacity", Bytes, {1e3, 1e9}, &Host::L2Bytes, "For each core"},
    {"l2.bandwidth", BytesPerCycle, {0.1, 1024}, &Host::L2PerCycle, "For each core"},
    {"l3.capacity", Bytes, {1e3, 1e11}, &Host::L3Bytes, "What one program can use"},
    {"l3.bandwidth", BytesPerCycle, {0.1, 1024}, &Host::L3PerCycle, "For each core"},
    {"memory.page", Bytes, {512, 1e8}, &Host::PageBytes,
     "Addresses this far apart compete for one set of a cache"},
    {"memory.pages", Count, {8, 1e7}, &Host::Pages, "That a core's TLB holds"},
    {"memory.page_miss", Cycles, {0, 1e4}, &Host::PageMissCycles,
     "For each of many independent loads from other pages"},
    {"memory.bandwidth", ByteRate, {1e8, 1e14}, &Host::Bandwidth,
     "Of all threads; a written line counts as read too"},
    {"memory.core_bandwidth", ByteRate, {1e8, 1e14}, &Host::CoreBandwidth, "Of one, likewise"},
    {"memory.peak_bandwidth", ByteRate, {1e8, 1e14}, &Host::PeakBandwidth, "At the pins", Optional},
    {"memory.latency", Seconds, {1e-8, 1e-5}, &Host::MemoryLatency,
     "Of a load that misses every cache"},
    {"memory.misses_in_flight", Count, {1, 256}, &Host::MissesInFlight,
     "Independent loads from random places that a core waits for at once"},
    {"memory.first_touch", ByteRate, {1e7, 1e13}, &Host::FirstTouch,
     "At which the system maps fresh pages, with all threads writing"},
    {"memory.core_first_touch", ByteRate, {1e7, 1e13}, &Host::CoreFirstTouch, "With one, likewise"},
    {"memory.returned_block", Bytes, {1e3, 1e12}, &Host::ReturnedBlockBytes,
     "From this size on, free() gives a block's pages back to the system"},
    {"memory.pinning", ByteRate, {1e7, 1e13}, &Host::PinningRate,
     "At which pinned memory is allocated and freed"},
    {"staging.to_device", ByteRate, {1e7, 1e13}, &Host::StagingToDevice,
     "Of large copies from pageable memory, over a link that is no limit; by_size gives whole copies"},
    {"staging.to_host", ByteRate, {1e7, 1e13}, &Host::StagingToHost, "Likewise, to pageable memory"},
    {"model.error", Share, {0, 10}, &Host::Error, "By which a time is typically off; sets ranges"},
  }, Cycles, "For each of many independent scalar ones");
}

std::vector<Field> toolchainFields() {
  return {
    {"launch.group_size", Count, {1, 4096}, &Toolchain::GroupSize,
     "Work-items in a group, unless the program says"},
    {"launch.most_groups", Count, {1, 1e12}, &Toolchain::MostGroups,
     "Beyond these, each group takes several turns"},
    {"launch.spreads", Flag, {0, 1}, &Toolchain::Spreads,
     "Groups are halved, down to a warp, while that makes no more than most_groups"},
    {"launch.one_lane", Flag, {0, 1}, &Toolchain::OneLane, "A warp runs one iteration at a time"},
    {"launch.keeps_chunks", Flag, {0, 1}, &Toolchain::KeepsChunks,
     "A halved group still takes group_size iterations, in turns, and the added groups get none"},
    {"launch.sums_in_turns", Flag, {0, 1}, &Toolchain::SumsInTurns,
     "A library's reduction launches one wave, whose threads each add up many iterations"},
    {"code.ignores_restrict", Flag, {0, 1}, &Toolchain::IgnoresRestrict,
     "It takes all arrays of one type to overlap, whatever the program promises"},
    {"overhead.launch", Seconds, {0, 1e-1}, &Toolchain::LaunchOverhead, "Beyond the driver's"},
    {"overhead.kernel", Seconds, {0, 1e-3}, &Toolchain::KernelOverhead,
     "What an empty kernel takes on the device, beyond a queued launch"},
    {"overhead.copy", Seconds, {0, 1e-1}, &Toolchain::CopyOverhead, "Beyond the driver's"},
    {"overhead.lookup", Seconds, {0, 1e-3}, &Toolchain::LookupOverhead,
     "To find where a mapped array is on the device"},
    {"overhead.pools_on_request", Flag, {0, 1}, &Toolchain::PoolsOnRequest,
     "It has LLVM's runtime, which a port can ask to keep freed device memory"},
    {"overhead.reduction", Seconds, {0, 1e-3}, &Toolchain::ReductionOverhead,
     "For each group, beyond one atomic update"},
    {"overhead.group_sum", Seconds, {0, 1e-3}, &Toolchain::SumOverhead,
     "To add up one value over a group, beyond the exchanges"},
    {"code.sum_instructions", Count, {0, 1e4}, &Toolchain::SumInstructions,
     "To add up one value over a group, beyond the exchanges"},
    {"code.bandwidth_share", Share, {0.01, 1}, &Toolchain::BandwidthShare,
     "Of the attainable bandwidth, what its streaming kernels reach"},
    {"code.loads_in_flight", Count, {1, 64}, &Toolchain::LoadsInFlight,
     "Trips of a simple loop whose loads overlap"},
    {"code.unroll", Count, {1, 64}, &Toolchain::Unroll, "Trips of a simple loop for each test"},
    {"code.unroll_limit", Count, {1, 1e5}, &Toolchain::UnrollLimit,
     "Instructions in the largest loop that is unrolled"},
    {"code.small_loop", Count, {0, 1e3}, &Toolchain::SmallLoop,
     "Instructions in the largest trip that is unrolled a second time, although the trips are not known"},
    {"code.thread_instructions", Count, {0, 1e4}, &Toolchain::ThreadInstructions,
     "For each parallel iteration, to find its index and test it"},
    {"code.base_registers", Count, {0, 256}, &Toolchain::BaseRegisters,
     "What a kernel needs beside its own values"},
    {"code.spilled_values", Share, {0, 4}, &Toolchain::SpilledValues,
     "Of all values, those that are spilled, over the share of its registers that a thread lacks"},
    {"code.misaligned_group_loads", Bytes, {0, 64}, &Toolchain::MisalignedBytes,
     "Of neighbouring words of shared memory, what it loads as one even if that is misaligned, and so served lane by lane"},
    {"code.loop_instructions", Count, {0, 100}, &Toolchain::LoopInstructions,
     "To count, test and branch"},
    {"code.loop_entry_instructions", Count, {0, 1e3}, &Toolchain::LoopEntryInstructions,
     "To enter an unrolled loop and finish its remainder"},
  };
}
// clang-format on

/// Stores a figure in a member of Machine; the members of other machines are ignored.
template <class Machine> struct Store {
  Machine &Into;
  const Figure &Given;

  void operator()(double Machine::*Member) const { Into.*Member = Given.Value; }
  void operator()(bool Machine::*Member) const { Into.*Member = Given.Value != 0; }
  void operator()(Curve Machine::*Member) const { Into.*Member = {Given.Value, Given.BySize}; }
  void operator()(TableCell<Machine> Cell) const {
    (Into.*Cell.Table).at(Cell.Opcode, Cell.Ty) = Given.Value;
  }
  void operator()(auto /*Member*/) const {}
};

} // namespace

llvm::ArrayRef<Field> fieldsOf(DescriptionKind Kind) {
  static const std::array All = {gpuFields(), hostFields(), toolchainFields()};
  return All[static_cast<unsigned>(Kind)];
}

const Field *findField(DescriptionKind Kind, llvm::StringRef Key) {
  const llvm::ArrayRef<Field> Fields = fieldsOf(Kind);
  const Field *Found = llvm::find_if(Fields, [&](const Field &Field) { return Field.Key == Key; });
  return Found == Fields.end() ? nullptr : Found;
}

template <class Machine> Machine toMachine(Description About) {
  Machine Made;
  for (const Figure &Given : About.Figures)
    std::visit(Store<Machine>{Made, Given}, findField(About.Kind, Given.Key)->Member);
  Made.About = std::move(About);
  return Made;
}

template Gpu toMachine(Description);
template Host toMachine(Description);
template Toolchain toMachine(Description);

} // namespace offload::costmodel
