// Stand-in for cuSPARSE.

#pragma once

#include <cuda_runtime.h>

#define OFFLOAD_LIB(name) cusparse##name
#define OFFLOAD_UPPER(name) CUSPARSE_##name
#define OFFLOAD_STREAM cudaStream_t
#define OFFLOAD_DATA cudaDataType
#include "offload-estimate/gpu_sparse.h"
