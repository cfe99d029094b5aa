// Stand-in for CUB.

#pragma once

#include <cuda_runtime.h>

#define OFFLOAD_CUB cub
#define OFFLOAD_CUB_ERROR cudaError_t
#include "../offload-estimate/cub.h"
