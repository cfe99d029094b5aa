// run: --param n=10 -- -std=c++17
// expect-clean
#include <cublas_v2.h>

// expect-function: multiply declared_in=800 declared_out=400
void multiply(int n, const float *a, const float *b, float *c) {
  cublasHandle_t handle;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    return;
  float *da, *db, *dc;
  cudaMalloc((void **)&da, n * n * sizeof(float));
  cudaMalloc((void **)&db, n * n * sizeof(float));
  cudaMalloc((void **)&dc, n * n * sizeof(float));
  cublasSetMatrix(n, n, sizeof(float), a, n, da, n);
  cublasSetVector(n * n, sizeof(float), b, 1, db, 1);
  const float alpha = 1, beta = 0;
  // expect: in=800 out=400 declared_in=800 declared_out=400 parallelism=parallel
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, da, n, db, n, &beta, dc, n);
  cublasGetMatrix(n, n, sizeof(float), dc, n, c, n);
  cublasDestroy(handle);
}
