//===- Threads.h - Threads with room for deep recursion -------------------===//

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>

namespace offload::driver {

/// Runs \p Body on a very large stack, and makes that size the default for all later threads.
/// Parsing and evaluation recurse as deeply as the source nests.
void runWithLargeStacks(llvm::function_ref<void()> Body);

/// Calls \p Body for each index below \p Count. No thread outlives the call.
void forEachInParallel(size_t Count, unsigned Jobs, llvm::function_ref<void(size_t)> Body);

} // namespace offload::driver
