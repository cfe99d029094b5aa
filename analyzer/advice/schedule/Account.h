//===- Account.h - A new order in the words of loop transformations -------===//

#pragma once

#include "analyzer/advice/schedule/Reordering.h"
#include "analyzer/ir/Trace.h"

namespace offload::advice::plan {

/// "split the loop over i, interchange k and j, spread i and j over threads"
std::string accountOf(const Reordering &Text, const ir::SourceFunction &Fn);

} // namespace offload::advice::plan
