//===- Overlaps.h - Fixes that a caller's overlapping arguments would break ===//
//
//     void add(double *in, double *out)     add(x, x);
//       map(tofrom: in[0:n], out[0:n])
//
// Taken for two arrays, `out` needs no copy in. As one, it is then never sent.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"

namespace offload::residency {

/// Whether the fix of \p Waste keeps the results even if the root's pointers lead to one array.
bool survivesOverlap(const Finding &Waste, const ir::EffectTree &Tree, const MappingTable &Table);

} // namespace offload::residency
