//===- Commands.h - What offloaded code asks of the host and the device ---===//
//
// One call of a function that uses a device, reduced to priced commands inside
// the loops that repeat them. Each command has its mean time over all its
// executions, so sizes that vary and branches need not be followed again.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/RegionPrice.h"
#include "analyzer/residency/MappingTable.h"

namespace offload::advice {

enum class CommandKind : uint8_t {
  Loop,
  HostWork,
  Kernel,
  CopyIn,
  CopyOut,
  OnDevice, ///< A fill, or a copy between two places of the device.
  Prefetch,
  Allocation,
  Wait,
};

struct PricedCommand {
  CommandKind Kind = CommandKind::HostWork;
  const ir::Node *Source = nullptr;
  Ranged Count; ///< In the whole call; of a loop, its trips.
  /// For each device, the time of all Count executions.
  llvm::SmallVector<Ranged, 2> Seconds;
  const ir::Command *Queued = nullptr; ///< Null if the host waits for it.
  double Launches = 1;                 ///< Of each execution of a kernel.
  double LaunchOverhead = 0;           ///< What its toolchain adds to each of them.
  /// For each device, the share of its units that a kernel keeps from other kernels.
  llvm::SmallVector<double, 2> Fills;
  bool Pageable = false; ///< Of a copy.
  std::vector<ManagedUse> Managed;
  std::vector<PricedCommand> Body;
};

struct PricedCommands {
  std::vector<PricedCommand> Commands;
  /// Why a kernel or a copy has no time, in a sentence. Without the first, nothing else is valid.
  std::optional<Remark> UnpricedKernel, UnpricedCopy;
  std::vector<std::optional<Remark>> CannotRun; ///< For each device.
  std::vector<Remark> LeftOut;                  ///< Host code that has no price.
  std::vector<Guess> Guesses;
  llvm::DenseSet<Expr> Independent; ///< The queues that do not take turns with the default one.
};

/// Of the call at the end of \p Call, or of the whole tree if that is empty. \p Mappings is only
/// asked for if the code has maps.
PricedCommands priceCommands(polyhedral::Context &Ctx, const ir::EffectTree &Tree, ir::Path Call,
                             llvm::function_ref<const residency::MappingTable &()> Mappings,
                             const Targets &Machines,
                             llvm::ArrayRef<const costmodel::Gpu *> Devices);

} // namespace offload::advice
