//===- Flow.h - Which loop reads what another wrote, and how often --------===//

#pragma once

#include "analyzer/advice/plan/Program.h"
#include "analyzer/advice/plan/Search.h"

namespace offload::advice::plan {

/// Adds the values and arrays of \p Whole to \p Posed. Its moments start at \p Moment, which is
/// moved past them.
void addFlow(Program &Whole, const llvm::DenseMap<const ir::RegionMark *, Problem::Choice> &Numbers,
             unsigned &Moment, Problem &Posed);

} // namespace offload::advice::plan
