// Stand-in for HIP.

#pragma once

#include <hip/hip_runtime.h>

#define OFFLOAD_COMPLEX(name) hip##name
#define OFFLOAD_MAKE(name) make_hip##name
#include "../offload-estimate/kernel_complex.h"
