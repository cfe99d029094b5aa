// Stand-in for NCCL.

#pragma once

#include <cuda_runtime.h>

#define OFFLOAD_STREAM cudaStream_t
#include "offload-estimate/gpu_collectives.h"
