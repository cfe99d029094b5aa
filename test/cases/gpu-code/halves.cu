// run: -- -std=c++17
// needs: cuda
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
__global__ void axpy(__half a, const __half *x, __half *y) {
  y[threadIdx.x] = __hadd(__hmul(a, __ldg(x + threadIdx.x)), y[threadIdx.x]);
}
__global__ void widen(const __nv_bfloat162 *x, float2 *y) { y[threadIdx.x] = __bfloat1622float2(x[threadIdx.x]); }
__global__ void narrow(const float *x, __nv_fp8_e4m3 *y) { y[threadIdx.x] = __nv_fp8_e4m3(x[threadIdx.x]); }
void f(__half *a, __half *b, __nv_bfloat162 *c, float2 *d, float *e, __nv_fp8_e4m3 *g) {
  // expect: in=400 out=200 flops=200
  axpy<<<1, 100>>>(__float2half(2), a, b);
  // expect: in=400 out=800
  widen<<<1, 100>>>(c, d);
  // expect: in=400 out=100
  narrow<<<1, 100>>>(e, g);
}
