//===- Price.h - The times of the work of a region ------------------------===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "costmodel/Times.h"

namespace offload::advice {

struct RegionWork;

struct HostTimes {
  double OneCore = 0;
  double AllCores = 0; ///< With its outermost parallel loops spread over threads, where that helps.
  costmodel::HostTime Longest; ///< The working of the part that takes longest.
};

HostTimes priceOnHost(const RegionWork &Work, const costmodel::Host &Machine);

/// With each launch on the cores that Launch::OnHost names.
double priceAsWritten(const RegionWork &Work, const costmodel::Host &Machine);

struct DeviceTimes {
  result::Times Time; ///< Without the host's.
  double CopyIn = 0, CopyOut = 0, Preserving = 0;
  double Launches = 0;
  double DramBytes = 0;
  double KernelError = 0;        ///< As KernelTime::Error, for the sum.
  size_t LongestIndex = 0;       ///< In RegionWork::Kernels.
  costmodel::KernelTime Longest; ///< One launch of that kernel.
};

enum class Misfit : uint8_t { None, NoFp64, TooLarge };
Misfit findMisfit(const RegionWork &Work, const costmodel::Gpu &Device);

/// \p Device must have FP64 if \p Work uses it.
DeviceTimes priceOnDevice(const RegionWork &Work, const costmodel::Gpu &Device,
                          const costmodel::Toolchain &Compiler, const Thresholds &Limits);

} // namespace offload::advice
