//===- LinkTime.cpp - What the host pays to reach the device --------------===//

#include "costmodel/Times.h"

namespace offload::costmodel {

static double copyTime(double Bytes, const Curve &Link, double Latency) {
  if (Link.BySize.empty())
    return Latency + (Bytes / Link.Value);
  return Link.secondsAt(Bytes) + (std::max(0.0, Bytes - Link.BySize.back().Bytes) / Link.Value);
}

/// A pageable copy is as slow as the slower of the host's staging and the link.
static Curve throughStaging(const Curve &Staging, const Curve &Pinned, double Latency) {
  Curve Both{std::min(Staging.Value, Pinned.Value), Staging.BySize};
  for (Sample &Copy : Both.BySize)
    Copy.Seconds = std::max(Copy.Seconds, copyTime(Copy.Bytes, Pinned, Latency));
  return Both;
}

void attach(Gpu &Device, const Host &Machine) {
  if (Device.ToDevicePageable.Value == 0)
    Device.ToDevicePageable =
        throughStaging(Machine.StagingToDevice, Device.ToDevicePinned, Device.LinkLatency);
  if (Device.ToHostPageable.Value == 0)
    Device.ToHostPageable =
        throughStaging(Machine.StagingToHost, Device.ToHostPinned, Device.LinkLatency);
}

double migrationTime(double Bytes, Direction Way, bool Prefetched, const Gpu &Device) {
  if (Bytes <= 0)
    return 0;
  const bool Inward = Way == Direction::ToDevice;
  if (Prefetched)
    return Device.LinkLatency +
           (Bytes / (Inward ? Device.ToDevicePinned.Value
                            : std::min(Device.ToHostPinned.Value, Device.PrefetchBackRate)));
  return Device.MigrationLatency +
         (Bytes / (Device.MigrationRate * (Inward ? 1 : Device.MigrationBackShare)));
}

double transferTime(double Bytes, Direction Way, HostMemory From, const Gpu &Device,
                    const Toolchain &Compiler) {
  if (Bytes <= 0 || Device.SharesMemory)
    return 0;
  const bool Inward = Way == Direction::ToDevice;
  if (From == HostMemory::Managed)
    return migrationTime(Bytes, Way, /*Prefetched=*/false, Device);
  const Curve &Pinned = Inward ? Device.ToDevicePinned : Device.ToHostPinned;
  const Curve &Pageable = Inward ? Device.ToDevicePageable : Device.ToHostPageable;
  return Compiler.CopyOverhead +
         copyTime(Bytes, From == HostMemory::Pinned ? Pinned : Pageable, Device.LinkLatency);
}

double launchOverhead(const Gpu &Device, const Toolchain &Compiler) {
  return std::max(0.0, Device.LaunchSynchronised - Device.LaunchQueued) + Compiler.LaunchOverhead;
}

} // namespace offload::costmodel
