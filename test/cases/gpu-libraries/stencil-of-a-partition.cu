// run: --param n=1000
// needs: cuda
#include <thrust/execution_policy.h>
#include <thrust/partition.h>

struct IsOdd {
  __host__ __device__ bool operator()(int value) const { return value % 2; }
};

// expect-function: byValue in=4000
void byValue(int n, int *x) { thrust::partition(thrust::device, x, x + n, IsOdd()); }

// The third iterator is a stencil, and no end of the range.
// expect-function: byStencil declared_in=unknown
void byStencil(int n, int *x, const int *key) {
  thrust::partition(thrust::device, x, x + n, IsOdd());
  thrust::partition(thrust::device, x, x + n, key, IsOdd());
}
