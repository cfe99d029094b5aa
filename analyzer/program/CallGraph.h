//===- CallGraph.h - What each function reaches ---------------------------===//

#pragma once

#include "analyzer/program/Program.h"

namespace offload::program {

/// Fills in the fields of \p Functions that come from the call graph. To take a function's address
/// counts as calling it, and a virtual call goes to every overrider.
void analyseCalls(const Program &Linked, std::deque<Definition> &Functions);

} // namespace offload::program
