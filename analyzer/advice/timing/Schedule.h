//===- Schedule.h - When each command of a program starts and ends --------===//
//
// The host, each queue, the device's units and its two copy engines have a
// clock. A command starts when the host has issued it, its queue has reached it
// and its engine is free. A loop is played until its pace is steady, and its
// other trips are taken at that pace, so the work does not grow with the trips.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Commands.h"

namespace offload::advice {

/// In seconds. Total is the sum of the host's four; the device's two overlap with them.
struct Elapsed {
  double Total = 0;
  double HostCode = 0, Launching = 0, Allocating = 0, Waiting = 0;
  double Kernels = 0, Transfers = 0;
};

struct ScheduleSettings {
  const costmodel::Gpu &Device;
  size_t DeviceIndex = 0; ///< In PricedCommand::Seconds.
  DataScenario Data = DataScenario::Typical;
  double CopyScale = 1; ///< Of the time of each copy, what is left.
};

Elapsed schedule(const PricedCommands &Program, const ScheduleSettings &Settings);

} // namespace offload::advice
