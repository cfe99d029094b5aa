// run: --param n=100 --
// needs: thrust
// expect-clean
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

__global__ void halve(int n, float *x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] /= 2;
}

// expect-function: mixed declared_in=400 declared_out=400
void mixed(int n, const float *from, float *to) {
  thrust::device_vector<float> x(from, from + n);
  // expect: in=400 out=400 declared_in=400 flops=100 parallelism=parallel
  thrust::transform(x.begin(), x.end(), x.begin(),
                    [] __host__ __device__(float v) { return v + 1; });
  // expect: in=400 out=400 declared_out=400 flops=100
  halve<<<(n + 31) / 32, 32>>>(n, thrust::raw_pointer_cast(x.data()));
  thrust::copy(x.begin(), x.end(), to);
}
