// Stand-in for CUDA.

#include <cuda_runtime.h>

#include "offload-estimate/kernel_groups.h"
