//===- Reductions.h - Values that are only accumulated into ---------------===//
//
// A reduction is recognised by its value and not its spelling, so it makes no
// difference whether it is written +=, with an if, or through a helper.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::evaluate {

/// The associative operation by which \p New comes from \p Old, which must occur in no other way.
ir::Op accumulation(const Expr &New, const Expr &Old);
/// For an accumulation that either keeps \p Old or replaces it with a constant, that constant.
std::optional<Expr> flagSetting(const Expr &New, const Expr &Old);

/// The symbols and loads that the effects of some code depend on.
class Uses {
public:
  /// With \p Within, only those that vary with one of these loops are gathered.
  explicit Uses(std::optional<LoopMask> Within = std::nullopt) : Within(Within) {}

  void add(const Expr &Value);
  /// All but the values of updates, and the conditions that only choose among values.
  void add(const ir::Block &Nodes);
  bool has(const Expr &Atom) const { return Seen.contains(Atom.hash()); }

private:
  bool addNode(const ir::Node &Subject);

  std::optional<LoopMask> Within;
  llvm::DenseSet<uint64_t> Seen;
};

/// Sets Access::Update throughout \p Nodes.
void markUpdates(ir::Block &Nodes);

} // namespace offload::evaluate
