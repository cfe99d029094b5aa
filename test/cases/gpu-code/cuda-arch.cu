// run: --
// needs: cuda
// expect-clean
__global__ void copy(int n, const double *x, double *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
#if __CUDA_ARCH__ >= 600
  if (i < n) y[i] = x[i];
#endif
}
void f(const double *a, double *b) {
  double *x, *y;
  cudaMalloc(&x, 8000);
  cudaMalloc(&y, 8000);
  cudaMemcpy(x, a, 8000, cudaMemcpyHostToDevice);
  // expect: in=8000 out=8000
  copy<<<4, 256>>>(1000, x, y);
  cudaMemcpy(b, y, 8000, cudaMemcpyDeviceToHost);
}
