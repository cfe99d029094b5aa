// run: --
// needs: cuda
// expect-clean
__global__ void twice(int n, double *x) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}
// expect-function: f declared_in=0..8000
void f(double *h) {
  double *d;
  cudaMallocManaged(&d, 8000);
  cudaMemLocation at;
  at.type = cudaMemLocationTypeDevice;
  at.id = 0;
  cudaMemset(d, 0, 8000);
  cudaMemPrefetchAsync(d, 8000, at, 0);
  twice<<<4, 256>>>(1000, d);
}
