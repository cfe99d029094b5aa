// Stand-in for HIP.

#pragma once

#include "hip_fp16.h"

#pragma clang force_cuda_host_device begin

typedef __bf16 __hip_bfloat16;
OFFLOAD_HALVES(__hip_bfloat16, bfloat16)

#pragma clang force_cuda_host_device end
