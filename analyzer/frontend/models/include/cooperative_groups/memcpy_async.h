// Stand-in for CUDA.

#include <cooperative_groups.h>
