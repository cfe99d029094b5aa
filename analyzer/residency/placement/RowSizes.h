//===- RowSizes.h - Where a program keeps the length of each row ----------===//
//
//     for (i = 0; i < n; ++i) {
//       tile[i].nx = width(i);
//       tile[i].u = malloc(tile[i].nx * ny[i] * sizeof(double));
//     }
//
// Row i has tile[i].nx * ny[i] elements for as long as nothing writes those two.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/TableHistory.h"

namespace offload::residency::placement {

/// An integer that an array holds at the index of each row.
struct RowSize {
  Column Held;
  Expr Value; ///< In terms of the trip that makes the row.
};

/// Those that \p Bytes may be made of, and that keep their values while \p Rows is used. \p Store
/// enters a row of that size into its table, on each trip of \p Fill.
std::vector<RowSize> findRowSizes(const TableHistory &History, const ir::Object &Rows,
                                  const Event &Store, const ir::Node &Fill, const Expr &Bytes);

/// Whether \p Effect stays within the element of \p Held that has \p Counter as its subscript.
bool isInOwnElement(const ir::Node &Effect, const Column &Held, const Expr &Counter);

} // namespace offload::residency::placement
