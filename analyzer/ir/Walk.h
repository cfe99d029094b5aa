//===- Walk.h - Visiting an effect tree -----------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::ir {

/// The blocks directly inside \p Parent, in order.
llvm::SmallVector<const Block *, 2> children(const Node &Parent);
llvm::SmallVector<Block *, 2> children(Node &Parent);

/// A node with the nodes around it, outermost first and itself last.
using Path = llvm::ArrayRef<const Node *>;

/// Visits nodes in program order, and goes inside those for which \p Visit returns true.
void walk(const Block &Nodes, llvm::function_ref<bool(Path)> Visit);

/// Calls \p Visit on every expression of \p Subject itself, not those of its children.
void forEachExpr(Node &Subject, llvm::function_ref<void(Expr &)> Visit);
/// Replaces every expression of \p Nodes, at any depth.
void rewriteExprs(Block &Nodes, llvm::function_ref<Expr(const Expr &)> Replace);

/// The outermost loop of \p Subject, which its parallelism is about.
const Node *outermostLoop(const Region &Subject);

} // namespace offload::ir
