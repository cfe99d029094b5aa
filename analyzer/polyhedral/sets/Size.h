//===- Size.h - The number of bytes in a set ------------------------------===//
//
// In order of preference: a formula; a number for the bound sizes; then, as upper
// bounds, the set without what is subtracted from it, and the sum of its sites.
// A site that is not affine counts as the least of its number of accesses, the
// range of its subscript and the extent of its object.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/sets/Solved.h"

namespace offload::polyhedral {

/// It may mention the counters around, and has no Value yet.
const Quantity &bytesOf(Workspace &Shared, const Setting &Env, const ByteSet &Bytes);

/// Some site of \p Bytes, which is not empty on its face.
const Site &firstSiteOf(const ByteSet &Bytes);

} // namespace offload::polyhedral
