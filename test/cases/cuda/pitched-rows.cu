// run: --param w=100 --param h=20 -- -std=c++17
// needs: cuda
// The padding of each row is neither copied nor touched.
// expect-clean
__global__ void halve(float *image, size_t pitch, int w) {
  float *row = (float *)((char *)image + blockIdx.x * pitch);
  for (int x = threadIdx.x; x < w; x += blockDim.x)
    row[x] *= 0.5f;
}

// expect-function: dim declared_in=8000 declared_out=8000
void dim(int w, int h, float *image) {
  float *d_image;
  size_t pitch;
  const size_t row = w * sizeof(float);
  cudaMallocPitch(&d_image, &pitch, row, h);
  cudaMemcpy2D(d_image, pitch, image, row, row, h, cudaMemcpyHostToDevice);
  // expect: in=8000 out=8000 flops=2000
  halve<<<h, 64>>>(d_image, pitch, w);
  cudaMemcpy2D(image, row, d_image, pitch, row, h, cudaMemcpyDeviceToHost);
  cudaFree(d_image);
}
