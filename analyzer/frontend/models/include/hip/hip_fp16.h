// Stand-in for HIP.

#pragma once

#include "../offload-estimate/kernel_halves.h"

typedef _Float16 __half, half;
OFFLOAD_HALVES(__half, half)
typedef __half2 half2;
