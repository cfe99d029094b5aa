//===- Workers.h - Jobs that may crash, each in a process of its own ------===//
//
// A thread cannot survive Clang overflowing its stack or running out of
// memory; a process can. It also never has to free an AST.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <string>

namespace offload::driver {

/// The heaviest real files take a quarter of either.
constexpr unsigned MaxWorkerSeconds = 120;
constexpr unsigned MaxWorkerGiB = 4;

/// Calls \p Job for each index below \p Count in a forked child, \p Parallel at a time. In this
/// process, \p Done gets what each returned, or how it died. No other thread may be running.
void runInWorkers(size_t Count, unsigned Parallel, llvm::function_ref<std::string(size_t)> Job,
                  llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace offload::driver
