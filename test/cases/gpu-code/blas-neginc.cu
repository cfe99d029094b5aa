// run: --
// needs: cuda
// expect-clean
#include <cublas_v2.h>
void f(cublasHandle_t b, double *h, double *out) {
  double *x, *y;
  int step = -1;
  cudaMalloc(&x, 8000);
  cudaMalloc(&y, 8000);
  cudaMemcpy(x, h, 8000, cudaMemcpyHostToDevice);
  cublasDcopy(b, 1000, x, step, y, 1);
  cudaMemcpy(out, y, 8000, cudaMemcpyDeviceToHost);
}
