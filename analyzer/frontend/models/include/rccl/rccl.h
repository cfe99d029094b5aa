// Stand-in for RCCL.

#pragma once

#include <hip/hip_runtime.h>

#define OFFLOAD_STREAM hipStream_t
#include "../offload-estimate/gpu_collectives.h"
