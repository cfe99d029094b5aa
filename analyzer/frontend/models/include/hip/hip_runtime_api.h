// Stand-in for HIP.

#include <hip/hip_runtime.h>
