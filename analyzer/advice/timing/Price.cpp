#include "analyzer/advice/timing/Price.h"

#include "analyzer/advice/timing/RegionModel.h"

namespace offload::advice {

using result::Limit;

static Limit limitOf(const costmodel::KernelTime &Time, bool IsSerial, const Thresholds &Limits) {
  if (Time.Launch >= Limits.Launch * Time.Seconds)
    return Limit::Launch;
  if (Time.Dram >= Limits.Dram * Time.Seconds)
    return Limit::Dram;
  const std::array<std::pair<double, Limit>, 6> Candidates = {{
      {Time.Dram, Limit::Dram},
      {std::max(Time.L1, Time.L2), Limit::Cache},
      {Time.Compute, Limit::Compute},
      {Time.Atomics, Limit::Atomics},
      {Time.Latency, IsSerial ? Limit::Dependences : Limit::Latency},
      {Time.Dispatch, Limit::Launch},
  }};
  return llvm::max_element(Candidates, llvm::less_first())->second;
}

HostTimes priceOnHost(const RegionWork &Work, const costmodel::Host &Machine) {
  HostTimes Sum;
  double Most = -1;
  for (const RegionWork::Kernel &Each : Work.Kernels) {
    const costmodel::HostTime One = hostTime(Each.Work, Machine, costmodel::Cores::One);
    costmodel::HostTime Best = One;
    if (One.Seconds > Machine.StartThreads && Each.Work.threads() > 1)
      if (const costmodel::HostTime All = hostTime(Each.Work, Machine, costmodel::Cores::All);
          All.Seconds < One.Seconds)
        Best = All;
    Sum.OneCore += Each.Repeats * One.Seconds;
    Sum.AllCores += Each.Repeats * Best.Seconds;
    if (Each.Repeats * Best.Seconds > Most) {
      Most = Each.Repeats * Best.Seconds;
      Sum.Longest = Best;
    }
  }
  return Sum;
}

Misfit findMisfit(const RegionWork &Work, const costmodel::Gpu &Device) {
  if (Device.Fp64 == 0 && llvm::any_of(Work.Kernels, [](const RegionWork::Kernel &Each) {
        return Each.Work.usesFp64();
      }))
    return Misfit::NoFp64;
  return Device.Capacity > 0 && Work.DeviceBytes > Device.Capacity ? Misfit::TooLarge
                                                                   : Misfit::None;
}

DeviceTimes priceOnDevice(const RegionWork &Work, const costmodel::Gpu &Device,
                          const costmodel::Toolchain &Compiler, const Thresholds &Limits) {
  DeviceTimes Sum;
  double Most = -1;
  for (const auto &[Index, Each] : llvm::enumerate(Work.Kernels)) {
    const costmodel::KernelTime One = kernelTime(Each.Work, Device, Compiler);
    Sum.Time.Kernel += Each.Repeats * One.Seconds;
    Sum.Launches += Each.Repeats;
    Sum.DramBytes += Each.Repeats * One.DramBytes;
    if (Each.Repeats * One.Seconds > Most) {
      Most = Each.Repeats * One.Seconds;
      Sum.LongestIndex = Index;
      Sum.Longest = One;
      Sum.Time.BoundBy = limitOf(One, Each.Work.ParallelDepth == 0, Limits);
    }
  }
  for (const RegionWork::Copy &Each : Work.Copies) {
    double &Part = Each.Way == costmodel::Direction::ToHost ? Sum.CopyOut : Sum.CopyIn;
    (Each.OnlyPreserves ? Sum.Preserving : Part) +=
        transferTime(Each.Bytes, Each.Way, Each.From, Device, Compiler);
  }
  Sum.Time.Transfer = Sum.CopyIn + Sum.CopyOut;
  // The host waits once, for the last of a row of launches.
  Sum.Time.Overhead = launchOverhead(Device, Compiler) +
                      (std::max(0.0, Sum.Launches - 1) * Compiler.LaunchOverhead);
  Sum.Time.Total = Sum.Time.Kernel + Sum.Time.Transfer + Sum.Time.Overhead;
  return Sum;
}

} // namespace offload::advice
