// run: -- -std=c++17
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <hipcub/hipcub.hpp>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>
#include <rccl/rccl.h>
__global__ void twice(float4 *x) { x[threadIdx.x] = 2 * x[threadIdx.x]; }
void f(hipblasHandle_t blas, hiprandGenerator_t generator, float *x, float *y, float4 *v, hipfftComplex *z) {
  const float two = 2;
  // expect: in=1600 out=1600 flops=400
  twice<<<1, 100>>>(v);
  // expect: in=0 out=4000
  hiprandGenerateUniform(generator, x, 1000);
  // expect: in=8000 out=4000
  hipblasSaxpy(blas, 1000, &two, x, 1, y, 1);
  void *scratch;
  size_t bytes = 4096;
  hipMalloc(&scratch, bytes);
  // expect: in=4000 out=4000
  hipcub::DeviceScan::InclusiveSum(scratch, bytes, x, y, 1000);
  hipfftHandle plan;
  hipfftPlan1d(&plan, 256, HIPFFT_C2C, 1);
  // expect: in=2048 out=2048
  hipfftExecC2C(plan, z, z, HIPFFT_FORWARD);
}
