// Stand-in for CUDA.

#pragma once

#include "cuda_bf16.h"

#define OFFLOAD_FP8(name) __nv_##name
#define OFFLOAD_FP8_UPPER(name) __NV_##name
#include "offload-estimate/kernel_fp8.h"
