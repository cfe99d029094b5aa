//===- Cuda.h - Models of CUDA, and of HIP, which renames it --------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"

namespace offload::frontend::models::cuda {

using namespace kernels;

/// Adds the space-separated \p Names of the runtime, after "cuda" and after "hip". They succeed.
void addRuntimeCalls(Registry &Into, llvm::StringRef Names, const Model &Lower);

void addLaunches(Registry &Into);
void addMemory(Registry &Into);

} // namespace offload::frontend::models::cuda
