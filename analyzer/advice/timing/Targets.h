//===- Targets.h - The machines that a run estimates for ------------------===//

#pragma once

#include "analyzer/advice/timing/FactTable.h"
#include "analyzer/result/Result.h"
#include "costmodel/Machines.h"

namespace offload::advice {

/// Where a judgement tips. docs/model.md explains each; none changes a time.
struct Thresholds {
  double Launch = 0.5;     ///< Launch-bound from this share of the kernel's time.
  double Dram = 0.7;       ///< DRAM-bound from this share of the attainable bandwidth.
  double Occupancy = 0.25; ///< Too few threads below this share of the device's.
  double Coalescing = 0.3; ///< Uncoalesced below this share of useful bytes.
  double Fp64 = 0.125;     ///< Weak in FP64 below this share of the FP32 rate.
};

struct Sweep {
  std::string Size;
  double From = 0, To = 0;
};

/// As the user typed them. An empty string stands for the default.
struct TargetNames {
  std::string DeviceFolder;
  std::vector<std::string> Devices; ///< Names, paths or PCI addresses.
  std::string Host, Baseline, Toolchain;
  std::string Timings;                 ///< The path of a CSV file.
  std::string Sweep;                   ///< NAME=FROM..TO
  std::vector<std::string> Thresholds; ///< NAME=SHARE
  std::vector<std::string> Guesses;    ///< As FactTable::set() takes them.
  std::string Profile;                 ///< The path of a JSON file.
};

/// Read-only once loaded, so threads may share it.
struct Targets {
  std::vector<costmodel::Gpu> Devices; ///< At least one. Verdicts are for the first.
  costmodel::Host Host;
  std::optional<costmodel::Gpu> Baseline;
  std::vector<costmodel::Toolchain> Toolchains; ///< The user's choice alone, or all shipped ones.
  FactTable Facts;
  Thresholds Limits;
  std::optional<Sweep> Swept;

  /// For a RegionMark::Model, which is empty for plain code.
  const costmodel::Toolchain &toolchainFor(llvm::StringRef Model) const;
};

llvm::Expected<Targets> loadTargets(const TargetNames &Names);

/// Fills in Devices, Host, Baseline and Sweep. Call it once \p R has its regions: it also notes a
/// measured time or a swept size that none of them matches.
void describeTargets(const Targets &Machines, result::Result &R);

} // namespace offload::advice
