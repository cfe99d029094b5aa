// run: -- -DCUDA_API_PER_THREAD_DEFAULT_STREAM
// needs: cuda
// expect-clean
__global__ void twice(int n, double *x) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}
// expect-function: f declared_in=8000 declared_out=8000
void f(double *h) {
  double *d;
  cudaMalloc(&d, 8000);
  cudaMemcpy(d, h, 8000, cudaMemcpyHostToDevice);
  twice<<<4, 256>>>(1000, d);
  cudaMemcpy(h, d, 8000, cudaMemcpyDeviceToHost);
}
