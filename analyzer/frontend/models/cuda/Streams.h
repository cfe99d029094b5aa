//===- Streams.h - Streams and events, as queues --------------------------===//

#pragma once

#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/frontend/models/kernels/Queues.h"

namespace offload::frontend::models::cuda {

/// The stream among the call's arguments, or else the default one.
ir::Value streamOf(Call &Site);
/// Makes the copy or fill of \p Lower a command on the call's stream. Unless the name says that it
/// is asynchronous, the host then waits for it.
Model onStream(Model Lower);

void addStreams(Registry &Into);

} // namespace offload::frontend::models::cuda
