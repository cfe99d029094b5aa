// Stand-in for HIP.

#pragma once

#include "../offload-estimate/kernel_halves.h"

#pragma clang force_cuda_host_device begin

typedef _Float16 __half, half;
OFFLOAD_HALVES(__half, half)
typedef __half2 half2;

#pragma clang force_cuda_host_device end
