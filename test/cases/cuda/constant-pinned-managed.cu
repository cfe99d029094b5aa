// run: --param n=1024 -- -std=c++17
// needs: cuda
// Only the table is copied: a kernel may use pinned and managed memory where it lies.
// expect-clean
__constant__ float weight[4];

__global__ void blend(const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = weight[i % 4] * x[i];
}

// expect-function: first declared_in=16 declared_out=0
float first(int n, const float *weights) {
  float *x, *y;
  cudaMallocHost(&x, n * sizeof(float));
  cudaMallocManaged(&y, n * sizeof(float));
  for (int i = 0; i < n; ++i)
    x[i] = i;
  cudaMemcpyToSymbol(weight, weights, 4 * sizeof(float));
  // expect: in=4112 out=4096 declared_in=16 flops=1024
  blend<<<n / 128, 128>>>(x, y);
  cudaDeviceSynchronize();
  return y[0];
}
