//===- Explain.h - The working behind a time, and what to do about it -----===//

#pragma once

#include "analyzer/advice/timing/Price.h"
#include "analyzer/advice/timing/RegionModel.h"

namespace offload::advice {

/// One region at one size, priced for one device.
struct Priced {
  const RegionWork &Work;
  const DeviceTimes &Times;
  const costmodel::Gpu &Device;
  const costmodel::Toolchain &Compiler;
  const Thresholds &Limits;

  const RegionWork::Kernel &longest() const { return Work.Kernels[Times.LongestIndex]; }
};

std::vector<result::TimeTerm> timeTerms(const Priced &Subject, const HostTimes &Host);

/// Most important first. \p Host is the time to beat.
std::vector<std::string> advise(const Priced &Subject, double Host);

/// A finding has only its Name, Message, Subject and Notes, and a place if it has one of its own.
/// Without \p SizesKnown, only those are made that hold at any size.
std::vector<result::Finding> performanceFindings(const Priced &Subject, bool SizesKnown);

/// Why \p Device cannot run \p Work, as such a finding.
result::Finding misfitFinding(Misfit Kind, const RegionWork &Work, const costmodel::Gpu &Device);

} // namespace offload::advice
