//===- GpuMemory.h - What a kernel asks of each level of memory -----------===//

#pragma once

#include "costmodel/Grid.h"
#include "costmodel/Times.h"

namespace offload::costmodel {

/// For one load, the times in a trip of its loop that the warp waits for each level.
struct Misses {
  double L1 = 0, L2 = 0;
};

struct MemoryDemand {
  double L1 = 0, L2 = 0, Dram = 0, Atomics = 0; ///< The seconds for which each is busy.
  double RequestedBytes = 0, L2Bytes = 0, DramBytes = 0;
  double SpillInstructions = 0; ///< Of warps.
  std::vector<Misses> Missed;   ///< By instruction.
  std::vector<double> Lines;    ///< That a warp touches in each of them.
  std::vector<double> Rounds;   ///< Of loading and swapping, until a group has made an update.
  std::optional<WastefulAccess> Wasteful;
};

MemoryDemand memoryDemand(const Grid &Launch);

} // namespace offload::costmodel
