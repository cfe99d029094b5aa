//===- Context.h - What the questions about one effect tree share ---------===//
//
// Every answer of this folder is a formula, with its value under the context's
// sizes. The tree and the sizes must outlive the context and stay as they are,
// since it remembers results by node. One context serves one thread.
//
// A path starts at a node of the tree's Body. The empty path is the whole tree.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Quantity.h"

#include <memory>

namespace offload::polyhedral {

class Workspace;

class Context {
public:
  Context(const ir::EffectTree &Tree, const Bindings &Sizes);
  /// Remembers nothing of \p Sibling, but saves indexing its tree again.
  Context(const Context &Sibling, const Bindings &Sizes);
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context();

  const Bindings &sizes() const { return Sizes; }
  /// For this folder's own use.
  Workspace &workspace() { return *Shared; }

private:
  const Bindings &Sizes;
  std::unique_ptr<Workspace> Shared;
};

} // namespace offload::polyhedral
