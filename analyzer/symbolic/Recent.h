//===- Recent.h - The expressions that a thread has lately made -----------===//
//
// The accesses of one loop body, and the regions of one nest, do the same algebra
// again and again. Each thread keeps its last results in a table of fixed size,
// like the computed table of a BDD package (Brace, Rudell and Bryant, 1990).
// A hit gives what the operation would have given, so no answer depends on the
// table.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

namespace offload {

struct RecentResult {
  uint64_t Key = 0;
  Expr Value;
};

/// The one place that \p Key may have in this thread's table.
RecentResult &recentResultAt(uint64_t Key);

inline uint64_t identityOf(const Expr &Value) { return Value.identity(); }
inline uint64_t identityOf(const Integer &Value) { return hashOf(Value); }
inline uint64_t identityOf(uint64_t Value) { return Value; }
inline uint64_t identityOf(ExprKind Kind) { return static_cast<uint64_t>(Kind); }

/// Operation(Arguments...), which must depend on nothing but their identityOf().
template <auto Operation> Expr recall(const auto &...Arguments) {
  auto Key = static_cast<uint64_t>(reinterpret_cast<uintptr_t>(Operation));
  ((Key = mixBits(Key, identityOf(Arguments))), ...);
  RecentResult &Place = recentResultAt(Key);
  if (Place.Key != Key)
    Place = {Key, Operation(Arguments...)};
  return Place.Value;
}

} // namespace offload
