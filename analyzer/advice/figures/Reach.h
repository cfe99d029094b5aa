//===- Reach.h - The calls by which the roots reach each function ---------===//

#pragma once

#include "analyzer/advice/figures/Subject.h"
#include "analyzer/advice/transfers/Transfers.h"

#include "llvm/ADT/MapVector.h"

#include <mutex>

namespace offload::residency {
struct MappingTable;
} // namespace offload::residency

namespace offload::advice {

using NodePath = std::vector<const ir::Node *>;

/// A Call node of a root's tree, as plain data that can outlive the tree.
struct CallSite {
  struct Argument {
    uint64_t Size = 0; ///< The hash of a symbol of the callee's own tree.
    std::optional<Binding> Number;
    bool NeedsSizes = false; ///< The caller's value has unbound sizes in it.
  };

  std::string Callee;
  std::vector<Argument> Sizes;
  /// The ids of the callee's regions that it reaches, and always so that hasAllTrips().
  std::vector<std::string> RegionsWithTrips;
  bool Overlaps = false;
  bool UsesDevice = false; ///< The root's Transfers have an entry for it.
  uint64_t Identity = 0;   ///< Equal for calls with the same arguments.
};

/// Whether each of its loops has a length under \p Sizes.
bool hasAllTrips(const ir::Region &Marked, const Bindings &Sizes);

/// In program order.
std::vector<CallSite> callSitesOf(const ir::EffectTree &Root);

/// The positions in \p All of one call for each set of arguments, the largest first.
std::vector<size_t> distinctCalls(llvm::ArrayRef<const CallSite *> All);

struct Root {
  explicit Root(const ir::EffectTree &Tree);

  const ir::EffectTree &Tree;
  polyhedral::Context Ctx;
  std::vector<NodePath> Calls; ///< In the order of callSitesOf().
  /// Every execution of each region that may run on a device.
  llvm::DenseMap<const ir::RegionMark *, std::vector<const ir::Node *>> Kernels;
  std::optional<Transfers> Copies; ///< Nothing if it uses no device, or if following them crashed.

  /// Built when it is first asked for, by whichever thread does.
  const residency::MappingTable &mappings() const;

private:
  mutable std::mutex Building;
  mutable std::shared_ptr<const residency::MappingTable> Mappings;
};

struct Reach {
  const CallSite *Site = nullptr;
  /// May have to make the caller's tree, and so makes the answer depend on all of it.
  std::function<const Root &()> From;
  size_t Index = 0; ///< Among the root's Calls.

  const NodePath &path() const { return From().Calls.at(Index); }
};

/// The paths to the regions of the function \p Key below \p Within, by mark in program order.
llvm::MapVector<const ir::RegionMark *, std::vector<NodePath>>
regionsOf(llvm::StringRef Key, const ir::EffectTree &Tree, ir::Path Within = {});

} // namespace offload::advice
