//===- Hull.h - The first and the last byte of a set ----------------------===//

#pragma once

#include "analyzer/polyhedral/sets/Solved.h"

namespace offload::polyhedral {

struct Hull {
  Section Ends;
  Expr Occupied = 1; ///< Where this fails, the set is empty and Ends mean nothing.
  Quantity Trust;    ///< Not exact if the set is in doubt.
};

/// Nothing if the set has no known ends.
const std::optional<Hull> &hullAround(Workspace &Shared, const Setting &In, const ByteSet &Bytes);

} // namespace offload::polyhedral
