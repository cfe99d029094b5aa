//===- RowLengths.h - Rows that were all given one length -----------------===//
//
// The size of a container inside an array is data, like any other element. But
// after `vector<vector<T>> a(n, vector<T>(m))`, or a loop that resizes every
// row to m, a[i].size() is m until something writes to the table again.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::evaluate {

/// Replaces each load of such a size with the length that all rows have.
void resolveRowLengths(ir::EffectTree &Tree);

} // namespace offload::evaluate
