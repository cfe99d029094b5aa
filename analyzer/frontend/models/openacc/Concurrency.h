//===- Concurrency.h - What OpenACC lets run at the same time -------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/openacc/OpenACC.h"

namespace offload::frontend::models::openacc {

/// Lowers \p Body, the statement of \p Source, of which the outer \p Depth loops are parallel.
void lowerThreads(Lowering &Lowerer, const clang::OpenACCConstructStmt &Source,
                  const clang::Stmt *Body, unsigned Depth);

/// lowerConstruct(), with the construct's `wait` and `async` clauses.
bool lowerInQueueOrder(Lowering &Lowerer, const clang::Stmt &Part);
/// Puts what \p Lower does on the queue that is its last argument, if its name ends in `_async`.
Model perhapsQueued(Model Lower);
void addWaits(Registry &Into);

} // namespace offload::frontend::models::openacc
