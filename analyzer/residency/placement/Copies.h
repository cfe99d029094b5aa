//===- Copies.h - What a placement copies in the run that is forecast -----===//
//
// Its clauses become the Map nodes that a person's directives would, and the
// same mapping table plays them.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/MappingTable.h"
#include "analyzer/residency/placement/Placement.h"

namespace offload::residency::placement {

/// The copies of one clause at one place of the tree, over all its executions.
struct Copies {
  enum class Cost : uint8_t {
    Copy,
    Allocation, ///< Of the device's memory, which moves no bytes.
    FirstTouch, ///< A copy back is the first to write these pages of the host.
    Lookup,     ///< Of the device's address of a row.
    Launch,     ///< Of a kernel that points a table at its rows.
  };

  Side Towards = Side::Device;
  Quantity Bytes, Count;
  Location Where;
  Cost Kind = Cost::Copy;
  Expr AtOnce = 1; ///< Of Count, those that one execution of the clause makes.
  /// Where data decides its size: a loop that has one trip for each element of a copy.
  const ir::RegionMark *AsLongAs = nullptr;
  int64_t ElementBytes = 0;
};

/// With \p Within, only in the first call of that function.
std::vector<Copies> measureCopies(Run &Forecast, const Placement &Data, Sections &Words,
                                  const ir::Function &Within);

} // namespace offload::residency::placement
