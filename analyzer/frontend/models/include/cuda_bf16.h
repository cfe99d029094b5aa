// Stand-in for CUDA.

#pragma once

#include "cuda_fp16.h"

#pragma clang force_cuda_host_device begin

typedef __bf16 __nv_bfloat16, nv_bfloat16;
OFFLOAD_HALVES(__nv_bfloat16, bfloat16)
typedef __nv_bfloat162 nv_bfloat162;

#pragma clang force_cuda_host_device end
