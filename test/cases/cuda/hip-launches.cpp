// run: --param n=1024 -- -x hip -std=c++17
// HIP's macro and the launch by a call are the same launch as the chevrons.
// expect-clean
#include <hip/hip_runtime.h>

__global__ void shift(int n, float by, float *x) {
  const int i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  if (i < n)
    x[i] += by;
}

// expect-function: twice declared_in=4096 declared_out=4096
void twice(int n, float *x) {
  float *d_x, by = 1;
  hipMalloc(&d_x, n * sizeof(float));
  hipMemcpyHtoD(d_x, x, n * sizeof(float));
  // expect: in=4096 out=4096 declared_in=4096 flops=1024 parallelism=parallel
  hipLaunchKernelGGL(shift, dim3(n / 64), dim3(64), 0, 0, n, by, d_x);
  void *arguments[] = {&n, &by, &d_x};
  // expect: in=4096 out=4096 declared_out=4096 flops=1024 parallelism=parallel
  hipLaunchKernel((const void *)shift, dim3(n / 64), dim3(64), arguments, 0, 0);
  hipMemcpy(x, d_x, n * sizeof(float), hipMemcpyDeviceToHost);
  hipFree(d_x);
}
