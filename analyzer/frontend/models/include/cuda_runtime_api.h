// Stand-in for CUDA.

#include <cuda_runtime.h>
