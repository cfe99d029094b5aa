// run: --
// needs: cuda
__global__ void twice(size_t pitch, double *x) {
  double *row = (double *)((char *)x + blockIdx.x * pitch);
  row[threadIdx.x] *= 2;
}
void f(double *h) {
  double *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 8000, 10000);
  cudaMemcpy2D(d, pitch, h, 8000, 8000, 10000, cudaMemcpyHostToDevice);
  // expect: in=80000000 out=80000000 declared_in=80000000 declared_out=80000000
  twice<<<10000, 1000>>>(pitch, d);
  cudaMemcpy2D(h, 8000, d, pitch, 8000, 10000, cudaMemcpyDeviceToHost);
}
