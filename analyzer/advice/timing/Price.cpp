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
  for (const RegionWork::Kernel &Kernel : Work.Kernels) {
    const costmodel::HostTime One = hostTime(Kernel.Work, Machine, costmodel::Cores::One);
    costmodel::HostTime Best = One;
    if (One.Seconds > Machine.StartThreads && Kernel.Work.threads() > 1)
      if (const costmodel::HostTime All = hostTime(Kernel.Work, Machine, costmodel::Cores::All);
          All.Seconds < One.Seconds)
        Best = All;
    Sum.OneCore += Kernel.Repeats * One.Seconds;
    Sum.AllCores += Kernel.Repeats * Best.Seconds;
    if (Kernel.Repeats * Best.Seconds > Most) {
      Most = Kernel.Repeats * Best.Seconds;
      Sum.Longest = Best;
    }
  }
  return Sum;
}

double priceAsWritten(const RegionWork &Work, const costmodel::Host &Machine) {
  double Seconds = 0;
  for (const RegionWork::Kernel &Kernel : Work.Kernels)
    Seconds += Kernel.Repeats * hostTime(Kernel.Work, Machine, Kernel.Plan->OnHost).Seconds;
  return Seconds;
}

Misfit findMisfit(const RegionWork &Work, const costmodel::Gpu &Device) {
  if (Device.Fp64 == 0 && llvm::any_of(Work.Kernels, [](const RegionWork::Kernel &Kernel) {
        return Kernel.Work.usesFp64();
      }))
    return Misfit::NoFp64;
  return Device.Capacity > 0 && Work.DeviceBytes > Device.Capacity ? Misfit::TooLarge
                                                                   : Misfit::None;
}

DeviceTimes priceOnDevice(const RegionWork &Work, const costmodel::Gpu &Device,
                          const costmodel::Toolchain &Compiler, const Thresholds &Limits) {
  DeviceTimes Sum;
  double Most = -1;
  for (const auto &[Index, Kernel] : llvm::enumerate(Work.Kernels)) {
    const costmodel::KernelTime One = kernelTime(Kernel.Work, Device, Compiler);
    Sum.Time.Kernel += Kernel.Repeats * One.Seconds;
    Sum.KernelError += Kernel.Repeats * One.Seconds * One.Error;
    Sum.Launches += Kernel.Repeats;
    Sum.DramBytes += Kernel.Repeats * One.DramBytes;
    if (Kernel.Repeats * One.Seconds > Most) {
      Most = Kernel.Repeats * One.Seconds;
      Sum.LongestIndex = Index;
      Sum.Longest = One;
      Sum.Time.BoundBy = limitOf(One, Kernel.Work.ParallelDepth == 0, Limits);
    }
  }
  Sum.KernelError = Sum.Time.Kernel > 0 ? Sum.KernelError / Sum.Time.Kernel : 0;
  for (const RegionWork::Copy &Copy : Work.Copies) {
    double &Part = Copy.Way == costmodel::Direction::ToHost ? Sum.CopyOut : Sum.CopyIn;
    (Copy.OnlyPreserves ? Sum.Preserving : Part) +=
        transferTime(Copy.Bytes, Copy.Way, Copy.From, Device, Compiler);
  }
  Sum.Time.Transfer = Sum.CopyIn + Sum.CopyOut;
  // The host waits once, for the last of a row of launches.
  Sum.Time.Overhead = (Work.Executions * launchOverhead(Device, Compiler)) +
                      (std::max(0.0, Sum.Launches - Work.Executions) * Compiler.LaunchOverhead);
  Sum.Time.Total = Sum.Time.Kernel + Sum.Time.Transfer + Sum.Time.Overhead;
  return Sum;
}

} // namespace offload::advice
