// Stand-in for hipRAND.

#pragma once

#include <hip/hip_runtime.h>

#define OFFLOAD_LIB(name) hiprand##name
#define OFFLOAD_UPPER(name) HIPRAND_##name
#define OFFLOAD_STREAM hipStream_t
#define OFFLOAD_DATA hipDataType
#include "../offload-estimate/gpu_rand.h"
