// Stand-in for CUDA.

#pragma once

#include <cuda_runtime.h>

#define OFFLOAD_COMPLEX(name) cu##name
#define OFFLOAD_MAKE(name) make_cu##name
#include "offload-estimate/kernel_complex.h"
