//===- Hull.h - The first and the last byte of a set ----------------------===//

#pragma once

#include "analyzer/polyhedral/sets/Solved.h"

namespace offload::polyhedral {

struct Hull {
  Section Ends;
  Expr Occupied = 1;  ///< Where this fails, the set is empty and Ends mean nothing.
  Quantity Precision; ///< Not exact if the set is in doubt.
};

/// The ends hold at all sizes either way.
enum class HullFit : uint8_t {
  Plain, ///< They reach around parts that only other sizes have, and suit source code.
  Tight, ///< They leave those out, by a choice on the sizes.
};

/// A hull for each group of pieces that are empty at the same sizes. Nothing if one has no ends.
std::optional<std::vector<Hull>> hullsByOccupancy(Solver &Solve, const Layout &Plan,
                                                  const Set &Points);

/// Nothing if the set has no known ends.
const std::optional<Hull> &hullAround(Workspace &Shared, const Setting &Env, const ByteSet &Bytes,
                                      HullFit Fit);

} // namespace offload::polyhedral
