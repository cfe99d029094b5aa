// Stand-in for HIP.

#include <hip/hip_runtime.h>

#include "../offload-estimate/kernel_groups.h"
