// Stand-in for hipBLAS.

#include <hipblas/hipblas.h>
