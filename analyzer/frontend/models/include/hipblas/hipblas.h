// Stand-in for hipBLAS.

#pragma once

#include <hip/hip_complex.h>

#define OFFLOAD_LIB(name) hipblas##name
#define OFFLOAD_UPPER(name) HIPBLAS_##name
#define OFFLOAD_STREAM hipStream_t
#define OFFLOAD_DATA hipDataType
#include "../offload-estimate/gpu_blas.h"
