//===- Handles.h - The stream on which a cuBLAS handle queues its work ----===//
//
// Programs copy handles freely, so the stream is kept apart from them, for the
// one that was created or given a stream last. Any other may be on any stream.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Call.h"

namespace offload::frontend::models::blas {

/// The call's first argument is its handle.
Model onStreamOfHandle(Model Lower);

/// (&handle)
Outcome createHandle(Call &Site);
/// (handle, stream)
Outcome setStream(Call &Site);

} // namespace offload::frontend::models::blas
