//===- AsWritten.h - The time of code that is already offloaded -----------===//

#pragma once

#include "analyzer/report/Page.h"

namespace offload::report {

/// The call that stands for the program: `main`, or else the longest. Null if none uses a device.
const result::Function *wholeProgram(const result::Result &R);

/// "'main' takes 1.2 s on h100-sxm as written: ...", or nothing if it has no time.
std::string timeAsWritten(const result::Result &R);

/// Its kernels, ranked as a profiler's summary would rank them, and its time on each device.
/// Returns whether it has compared the devices. Lists are cut at \p Most items.
bool addTimeAsWritten(Page &To, const result::Result &R, size_t Most, bool WithDevices = true);

/// \p Times side by side, fastest first. The last may be the baseline's.
Table callOnDevices(std::vector<result::CallTime> Times);

} // namespace offload::report
