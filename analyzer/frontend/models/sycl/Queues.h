//===- Queues.h - The order of a SYCL queue's commands --------------------===//
//
// An in-order queue is one queue of the IR. Each command of any other queue gets
// a queue of its own, which the SYCL queue then waits for. An event names the
// queue that its command is on.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

/// Makes \p Lower a command of the queue or handler that it is called on, or a whole command group.
/// It comes after the events among its arguments, and gives its own.
Model inOrder(Model Lower);
/// The queue of the command that is being lowered.
ir::Value currentQueue();

void addQueues(Registry &Into);

} // namespace offload::frontend::models::sycl
