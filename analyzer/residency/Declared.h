//===- Declared.h - The bytes that a program copies as it is written ------===//
//
// docs/openmp.md says whose copy is whose. In short, a kernel has the copies of
// its own construct; an upload belongs to the next kernel that uses the
// allocation and a download to the last, if they stand in the same loops.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/MappingTable.h"
#include "analyzer/residency/Traffic.h"

namespace offload::residency {

struct DeclaredTraffic {
  llvm::DenseMap<const ir::Node *, Traffic> Launches; ///< By kernel; its largest launch.
  /// By Call node that involves the device, with null for the whole tree.
  llvm::DenseMap<const ir::Node *, Traffic> Calls;
};

DeclaredTraffic measureDeclared(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                const MappingTable &Table);

/// \p Value summed over the times that \p Copy copies to \p Where, in one execution of the first
/// \p Outer nodes of its path.
Quantity sumOverCopies(polyhedral::Context &Ctx, const DataOp &Copy, Side Where, const Expr &Value,
                       size_t Outer = 0);

} // namespace offload::residency
