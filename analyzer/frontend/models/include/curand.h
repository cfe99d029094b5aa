// Stand-in for cuRAND.

#pragma once

#include <cuda_runtime.h>

#define OFFLOAD_LIB(name) curand##name
#define OFFLOAD_UPPER(name) CURAND_##name
#define OFFLOAD_STREAM cudaStream_t
#define OFFLOAD_DATA cudaDataType
#include "offload-estimate/gpu_rand.h"
