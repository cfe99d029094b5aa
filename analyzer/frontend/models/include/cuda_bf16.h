// Stand-in for CUDA.

#pragma once

#include "offload-estimate/kernel_halves.h"

typedef __bf16 __nv_bfloat16, nv_bfloat16;
OFFLOAD_HALVES(__nv_bfloat16, bfloat16)
typedef __nv_bfloat162 nv_bfloat162;
