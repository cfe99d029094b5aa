//===- Pci.h - The GPUs of this machine -----------------------------------===//

#pragma once

#include "costmodel/Database.h"

namespace offload::costmodel {

/// Where Linux lists PCI devices: /sys/bus/pci/devices, or the same below $OFFLOAD_SYSFS.
std::string pciFolder();

struct InstalledGpu {
  std::string Address; ///< "0000:01:00.0".
  std::string Id;      ///< "10de:2330".
  std::string Name;    ///< In the database; empty if it is not there.
};

/// The display controllers and accelerators under \p Folder, by address.
llvm::Expected<std::vector<InstalledGpu>> detectGpus(const Database &Known,
                                                     const std::string &Folder);

/// \p Choice itself, unless it is a PCI address as lspci prints it, or "auto" for the machine's
/// only GPU; then that GPU's name. With several GPUs, "auto" is an error that lists them.
llvm::Expected<std::string> resolveGpu(llvm::StringRef Choice, const Database &Known,
                                       const std::string &Folder);

} // namespace offload::costmodel
