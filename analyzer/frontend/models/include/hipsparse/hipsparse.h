// Stand-in for hipSPARSE.

#pragma once

#include <hip/hip_runtime.h>

#define OFFLOAD_LIB(name) hipsparse##name
#define OFFLOAD_UPPER(name) HIPSPARSE_##name
#define OFFLOAD_STREAM hipStream_t
#define OFFLOAD_DATA hipDataType
#include "../offload-estimate/gpu_sparse.h"
