//===- Describe.h - One region or call, as the report's data --------------===//

#pragma once

#include "analyzer/advice/figures/Reach.h"
#include "analyzer/polyhedral/Footprint.h"

namespace offload::advice {

/// Where something is measured: a tree, under one set of sizes.
struct Setting {
  const ir::EffectTree *Tree = nullptr;
  polyhedral::Context *Ctx = nullptr;
  size_t Frame = 0; ///< The length of the path to the Call node of the function; 0 for a root.
};

/// Fills in the bytes, work, sizes, parallelism, blockers and assumptions of \p Out from the
/// execution \p Largest, and its launches from \p All.
void describeRegion(const Setting &At, const NodePath &Largest, llvm::ArrayRef<NodePath> All,
                    result::Region &Out);

void describeParallelism(const Setting &At, NodePath Path, result::Region &Out);

/// The sizes that the bytes of \p Measured depend on, with their origins.
std::vector<result::Size> sizesOf(llvm::ArrayRef<const Quantity *> Measured, const Bindings &Sizes);

std::vector<result::ArrayUse> arraysOf(const polyhedral::Footprint &Measured,
                                       const Bindings &Sizes);

/// The kernel launches below the end of \p Within, or in the whole tree.
Quantity countLaunches(const Setting &At, ir::Path Within);

/// Orders figures by size. One with no number is less than any that has one.
std::pair<bool, Integer> magnitude(const Quantity &In, const Quantity &Out);

} // namespace offload::advice
