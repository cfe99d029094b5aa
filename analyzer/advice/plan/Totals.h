//===- Totals.h - A port's times and bytes, as a report gives them --------===//

#pragma once

#include "analyzer/advice/plan/Program.h"
#include "analyzer/residency/placement/Copies.h"

namespace offload::advice::plan {

using RegionIds = llvm::function_ref<std::string(const ir::RegionMark &)>;

/// The times and bytes of \p Whole with the loops \p Moved, whose arrays make the copies \p Made.
result::Plan addUp(const Program &Whole, const Marks &Moved,
                   llvm::ArrayRef<placement::Copies> Made);

/// The seconds that addUp() has left out, since a runtime can be asked to reuse device memory.
double savedByPool(const Program &Whole, llvm::ArrayRef<placement::Copies> Made);

void listMoves(const Program &Whole, const Marks &Moved, RegionIds IdOf, result::Plan &Into);
void listScopes(const placement::Placement &Data, const placement::Vocabulary &Words,
                result::Plan &Into);

/// The outermost loops that hold no kernel, each with its reason. \p Crowded would move to a device
/// with more memory.
llvm::MapVector<const ir::RegionMark *, result::Plan::Stay>
listStays(const Program &Whole, const Marks &Moved, const Marks &Crowded);

/// Adds what \p Whole would take once the obstacles of \p Stays are removed by hand, and each one's
/// part in that.
void addPotential(const Program &Whole, const Marks &Moved,
                  llvm::MapVector<const ir::RegionMark *, result::Plan::Stay> &Stays,
                  result::Plan &Into);

llvm::StringRef mapType(const placement::DataClause &Clause);

} // namespace offload::advice::plan
