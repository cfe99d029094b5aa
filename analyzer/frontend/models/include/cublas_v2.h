// Stand-in for cuBLAS.

#pragma once

#include <cuComplex.h>

#define OFFLOAD_LIB(name) cublas##name
#define OFFLOAD_UPPER(name) CUBLAS_##name
#define OFFLOAD_STREAM cudaStream_t
#define OFFLOAD_DATA cudaDataType
#include "offload-estimate/gpu_blas.h"
