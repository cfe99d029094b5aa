//===- Alternatives.h - A pointer that one of several allocations sets ----===//
//
//     if (file) a = load(file, &n); else a = generate(n);
//
// Here a[0:n] is all of the array in either case, although neither allocation
// has the length that n has after the branch.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Trace.h"

namespace offload::residency::placement {

struct Alternative {
  ir::Trace &Whole;
  std::vector<Expr> Conditions; ///< Under which the pointer is this one.
  ir::Targets Found;
  bool IsUnset = false; ///< Nothing has given the pointer a value.

  /// What \p Value is where the conditions hold.
  Expr assumeIn(const Expr &Value) const;
};

/// Choices that change from trip to trip, such as swapped buffers, stay together.
std::vector<Alternative> splitPointer(const Expr &Pointer, ir::Trace &Whole);

} // namespace offload::residency::placement
