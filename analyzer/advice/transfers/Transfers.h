//===- Transfers.h - What offloaded code copies, needs, and gets wrong ----===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "analyzer/polyhedral/Context.h"
#include "analyzer/residency/Traffic.h"

namespace offload::advice {

/// One whole call, with its callees and all loop trips.
struct CallTransfers {
  residency::Traffic Declared;
  /// What would move if data stayed on the device until the host used it: the function's bytes in
  /// and out "with reuse". Nothing if no region in the call runs on a device.
  std::optional<residency::Traffic> Needed;
  /// On the first device; nothing while a size is unbound.
  std::optional<double> DeclaredTime, ExcessTime;
};

/// What one root has to say, for mergeFindings().
struct RootFindings {
  std::vector<result::Finding> Findings; ///< Their Function is still its key.
  std::vector<Location> Reached;         ///< The clauses and copy calls that it reaches.
  std::vector<result::DeviceOperation> Operations;
  /// It stands for callers that are not seen. They raise no finding, but may need a copy.
  bool IsUnseenCaller = false;
};

struct Transfers {
  /// For each Region node that may run on a device, the copies of one launch, the largest. A region
  /// that is not here copies nothing.
  llvm::DenseMap<const ir::Node *, residency::Traffic> Launches;
  /// For each Call node with a copy or a device region below it.
  llvm::DenseMap<const ir::Node *, CallTransfers> Calls;
  CallTransfers Whole;
  RootFindings Found;
};

/// Whether \p Tree has a map, a copy or a region on a device, and so is worth analyzeTransfers().
bool usesDevice(const ir::EffectTree &Tree);

/// Follows the data of \p Tree, a function that nobody calls, between the host and the device.
/// \p Ctx must be the context of that tree. Unless it is `main`, its caller may have mapped data.
Transfers analyzeTransfers(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                           const Targets &Machines, bool ForEveryInput = false);

/// Whether \p Tree has loops that threads run at once, and so is worth checkThreads().
bool hasThreads(const ir::EffectTree &Tree);
/// The races and the faulty launches of \p Tree, on the host and on the device.
std::vector<result::Finding> checkThreads(const ir::EffectTree &Tree, const Targets &Machines);

/// The findings of all the roots, each once. A clause in a shared callee is only called wasteful if
/// it is so for every root that reaches it.
std::vector<result::Finding> mergeFindings(llvm::ArrayRef<RootFindings> Roots);

} // namespace offload::advice
