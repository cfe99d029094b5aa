//===- RowLengths.h - Rows that one loop gave their lengths ---------------===//
//
// The size of a container inside an array is data, like any other element. But
// after `vector<vector<T>> a(n, vector<T>(m))`, or a loop that resizes every
// row to m, a[i].size() is m until something writes to the table again. So is
// tiles[i].n, after a loop that sets it in every tile.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::evaluate {

/// Replaces each load of such a size with its value. \p InRecords also does so for the integers of
/// records that lead to rows.
void resolveRowLengths(ir::EffectTree &Tree, bool InRecords);

} // namespace offload::evaluate
