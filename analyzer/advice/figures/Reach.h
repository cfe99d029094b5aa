//===- Reach.h - The calls by which the roots reach each function ---------===//

#pragma once

#include "analyzer/advice/figures/Survey.h"
#include "analyzer/advice/transfers/Transfers.h"

#include "llvm/ADT/MapVector.h"

namespace offload::advice {

using NodePath = std::vector<const ir::Node *>;

struct Root;

/// One Call node of a root's tree.
struct Reach {
  Root *From = nullptr;
  NodePath Path;

  const ir::Call &call() const { return *Path.back()->as<ir::Call>(); }
  /// The numbers that this call gives to the sizes of \p Callee, the callee's own tree.
  Bindings sizes(const ir::EffectTree &Callee) const;
};

struct Root {
  explicit Root(const ir::EffectTree &Tree) : Tree(Tree), In(Tree, Tree.Sizes) {}
  /// Finds the calls and follows the data.
  void walk(const Targets &For);

  const ir::EffectTree &Tree;
  polyhedral::Context In;
  std::vector<Reach> Calls;
  std::optional<Transfers> Copies;
  bool Crashed = false; ///< So nothing is known of its copies.
  /// Every execution of each region that may run on a device.
  llvm::DenseMap<const ir::RegionMark *, std::vector<const ir::Node *>> Kernels;
};

/// Calls with the same arguments count once. Of the rest, the largest come first.
std::vector<const Reach *> distinctReaches(llvm::ArrayRef<const Reach *> All);

/// The paths to the regions of the function \p Key below \p Within, by mark in program order.
llvm::MapVector<const ir::RegionMark *, std::vector<NodePath>>
regionsOf(llvm::StringRef Key, const ir::EffectTree &Tree, ir::Path Within = {});

} // namespace offload::advice
