// Stand-in for HIP.

#pragma once

#include "hip_bf16.h"

#define OFFLOAD_FP8(name) __hip_##name
#define OFFLOAD_FP8_UPPER(name) __HIP_##name
#include "../offload-estimate/kernel_fp8.h"
