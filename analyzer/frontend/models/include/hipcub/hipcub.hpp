// Stand-in for hipCUB.

#pragma once

#include <hip/hip_runtime.h>

#define OFFLOAD_CUB hipcub
#define OFFLOAD_CUB_ERROR hipError_t
#include "../offload-estimate/cub.h"
