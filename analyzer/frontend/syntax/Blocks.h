//===- Blocks.h - Statements that copy or clear a whole array -------------===//
//
// `memcpy(u, v, bytes)`, `memset(u, 0, bytes)` and `u = v` are steps of many time
// loops. Left on the host, each would fetch and send its arrays on every step, so
// a port writes them as loops over the elements.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "clang/AST/Expr.h"

namespace offload::frontend::syntax {

struct Block {
  clang::QualType Element;
  const clang::Expr *To = nullptr;
  const clang::Expr *From = nullptr;  ///< Null if it is cleared.
  const clang::Expr *Bytes = nullptr; ///< Null for vectors.
};

/// Nothing for a few bytes, for text, and for elements that are not numbers or records of numbers.
std::optional<Block> blockOf(const clang::Expr &Call, const clang::ASTContext &Context);

} // namespace offload::frontend::syntax
