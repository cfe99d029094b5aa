//===- LinkTime.cpp - What the host pays to reach the device --------------===//

#include "costmodel/Times.h"

namespace offload::costmodel {

static double copyTime(double Bytes, const Curve &Link, double Latency) {
  if (Link.BySize.empty())
    return Latency + (Bytes / Link.Value);
  return Link.secondsAt(Bytes) + (std::max(0.0, Bytes - Link.BySize.back().Bytes) / Link.Value);
}

double transferTime(double Bytes, Direction Way, HostMemory From, const Gpu &Device,
                    const Toolchain &Compiler) {
  if (Bytes <= 0 || Device.SharesMemory)
    return 0;
  if (From == HostMemory::Managed)
    return Device.MigrationLatency + (Bytes / Device.MigrationRate);
  const bool Owner = Way == Direction::ToDevice;
  const Curve &Pinned = Owner ? Device.ToDevicePinned : Device.ToHostPinned;
  const Curve &Pageable = Owner ? Device.ToDevicePageable : Device.ToHostPageable;
  return Compiler.CopyOverhead +
         copyTime(Bytes, From == HostMemory::Pinned ? Pinned : Pageable, Device.LinkLatency);
}

double launchOverhead(const Gpu &Device, const Toolchain &Compiler) {
  return std::max(0.0, Device.LaunchSynchronised - Device.LaunchQueued) + Compiler.LaunchOverhead;
}

} // namespace offload::costmodel
