//===- Verdict.h - Whether a region is worth offloading -------------------===//

#pragma once

#include "analyzer/result/Names.h"

namespace offload::result {

/// For one launch with its own copies. In the order in which regions are ranked.
enum class Verdict : uint8_t {
  Worth,
  WorthIfParallel, ///< Faster on the device, but its iterations were not proved independent.
  Offloaded,       ///< It runs on a device already.
  TooClose,        ///< The range of the speed-up includes 1.
  NeedsSize,
  NotWorth,
  Unknown,
  CannotRun, ///< On this device.
  Serial,
  Blocked,
};

llvm::ArrayRef<llvm::StringLiteral> spellings(Verdict);

/// Whether a time on the device means anything.
inline bool mayRunOnDevice(Verdict Judgement) {
  return Judgement != Verdict::Serial && Judgement != Verdict::Blocked;
}

/// The estimate that verdicts are for; null if there is none.
const Estimate *firstEstimate(const Region &R);

/// \p On may be null.
Verdict verdictOf(const Region &R, const Estimate *On);

/// The sizes that must be bound before the bytes and work of \p R are numbers.
std::vector<std::string> unboundSizes(const Region &R);

} // namespace offload::result
