// run: --
// needs: cuda
#include <cublas_v2.h>
void f(cublasHandle_t handle, float *a, float *b, float *c, void *h) {
  const float one = 1, zero = 0;
  // Five products of 10 x 30 by 30 x 20, which all share b.
  // expect: in=8400 out=4000 flops=61000
  cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 10, 20, 30, &one, a, 10, 300, b, 30, 0, &zero, c, 10, 200, 5);
  // expect: in=1800 out=800
  cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 10, 20, 30, &one, h, CUDA_R_16F, 30, b, CUDA_R_16F, 30, &zero,
               c, CUDA_R_32F, 10, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
