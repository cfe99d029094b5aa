// run: --param n=1024 --param steps=10 -- -std=c++17
// needs: cuda
// One mistake in each function.
#include <cuda_runtime.h>

__global__ void add(int n, const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] += x[i];
}

__global__ void set(int n, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = i;
}

static float *on_device(int n) {
  float *memory;
  cudaMalloc(&memory, n * sizeof(float));
  return memory;
}

void output_sent(int n, float *y) {
  float *d_y = on_device(n);
  // expect-finding: unneeded-copy-in
  cudaMemcpy(d_y, y, n * sizeof(float), cudaMemcpyHostToDevice);
  set<<<n / 128, 128>>>(n, d_y);
  cudaMemcpy(y, d_y, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(d_y);
}

void input_fetched(int n, float *x, float *d_y) {
  float *d_x = on_device(n);
  cudaMemcpy(d_x, x, n * sizeof(float), cudaMemcpyHostToDevice);
  add<<<n / 128, 128>>>(n, d_x, d_y);
  // expect-finding: unneeded-copy-out
  cudaMemcpy(x, d_x, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(d_x);
}

void sent_each_step(int n, int steps, float *x, float *d_y) {
  float *d_x = on_device(n);
  for (int t = 0; t < steps; ++t) {
    // expect-finding: transfer-in-loop
    cudaMemcpy(d_x, x, n * sizeof(float), cudaMemcpyHostToDevice);
    add<<<n / 128, 128>>>(n, d_x, d_y);
  }
  cudaFree(d_x);
}

void there_and_back(int n, float *x, float *d_y) {
  float *d_x = on_device(n);
  set<<<n / 128, 128>>>(n, d_x);
  cudaMemcpy(x, d_x, n * sizeof(float), cudaMemcpyDeviceToHost);
  // expect-finding: round-trip
  cudaMemcpy(d_x, x, n * sizeof(float), cudaMemcpyHostToDevice);
  add<<<n / 128, 128>>>(n, d_x, d_y);
  cudaFree(d_x);
}

void half_used(int n, const float *x, float *d_y) {
  float *d_x = on_device(n);
  // expect-finding: oversized-section
  cudaMemcpy(d_x, x, n * sizeof(float), cudaMemcpyHostToDevice);
  add<<<n / 512, 128>>>(n / 4, d_x, d_y);
  cudaFree(d_x);
}

void never_sent(int n, float *d_y) {
  float *d_x = on_device(n);
  // expect-finding: missing-copy-in
  add<<<n / 128, 128>>>(n, d_x, d_y);
  cudaFree(d_x);
}

float host_pointer(int n) {
  float *y = (float *)malloc(n * sizeof(float));
  // expect-finding: unmapped-pointer
  set<<<n / 128, 128>>>(n, y);
  cudaDeviceSynchronize();
  return y[0];
}
