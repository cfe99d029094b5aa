//===- Times.h - Numbers in, seconds out ----------------------------------===//
//
// docs/model.md explains each term.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Machines.h"
#include "costmodel/Workload.h"

namespace offload::costmodel {

/// An access whose neighbouring threads use little of what is fetched for them.
struct WastefulAccess {
  unsigned Instruction = 0;
  double UsefulShare = 1;
};

/// Each limit is the time that the kernel would take if nothing else held it up.
struct KernelTime {
  double Seconds = 0; ///< Per launch, in a queue of launches on resident data.
  double Launch = 0, Dispatch = 0;
  double Dram = 0, L2 = 0, L1 = 0;
  double Compute = 0, Atomics = 0, Latency = 0;

  llvm::StringRef Pipe; ///< The busiest: "FP64", "instruction issue".
  /// Each level passes on no more than it is asked for: DramBytes <= L2Bytes <= RequestedBytes.
  double DramBytes = 0, L2Bytes = 0, RequestedBytes = 0;
  double ChainShare = 0; ///< Of Latency, what is spent on arithmetic that waits for itself.
  double Threads = 0, GroupSize = 0, Waves = 0, Occupancy = 0;
  double Registers = 0; ///< That each thread wants, spilled ones included.
  double UnitShare = 1; ///< Of the device's units, those that get a group.
  double Error = 0;     ///< The share by which Seconds is off at most, four times in five.
  std::optional<WastefulAccess> Wasteful; ///< The costliest.
};

/// \p Device must have FP64 if \p Work uses it.
KernelTime kernelTime(const Workload &Work, const Gpu &Device, const Toolchain &Compiler);

/// What a launch that the host waits for costs beyond KernelTime::Seconds.
double launchOverhead(const Gpu &Device, const Toolchain &Compiler);

enum class Direction : uint8_t { ToDevice, ToHost };
enum class HostMemory : uint8_t { Pageable, Pinned, Managed };

/// One copy to completion; 0 for no bytes, and on a device that shares the host's memory.
double transferTime(double Bytes, Direction Way, HostMemory From, const Gpu &Device,
                    const Toolchain &Compiler);

/// Of managed memory, on demand or by a prefetch; 0 for no bytes.
double migrationTime(double Bytes, Direction Way, bool Prefetched, const Gpu &Device);

struct ArrayBytes {
  double Read = 0, Written = 0;
};

/// Roughly what \p Work touches of each of its arrays, in whole granules if one is given.
std::vector<ArrayBytes> bytesTouched(const Workload &Work, double Granule = 0);

struct HostTime {
  double Seconds = 0;
  double Compute = 0, Memory = 0, Start = 0;
  double Threads = 1;
  bool Vectorised = false;
};

enum class Cores : uint8_t {
  One,
  All,
  Shared, ///< Every thread runs such work of its own; the time is each run's share of the total.
};

HostTime hostTime(const Workload &Work, const Host &Machine, Cores Using);

} // namespace offload::costmodel
