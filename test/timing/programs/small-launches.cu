// A solver whose kernels are shorter than their launches, and which fetches a residual.
#include "Stopwatch.cuh"

__global__ void relax(float *X, float *Residual) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  X[I] = X[I] * 0.5f + 1;
  if (I == 0)
    *Residual = X[0];
}

int main() {
  Stopwatch Timed;
  const int N = 1 << 14;
  float *X, *Residual, Total = 0;
  cudaMalloc(&X, 4 * N);
  cudaMalloc(&Residual, 4);
  cudaMemset(X, 0, 4 * N);
  for (int Step = 0; Step < 10000; ++Step) {
    for (int Sweep = 0; Sweep < 5; ++Sweep)
      relax<<<N / 256, 256>>>(X, Residual);
    float Last;
    cudaMemcpy(&Last, Residual, 4, cudaMemcpyDeviceToHost);
    Total += Last;
  }
  std::printf("%g\n", Total);
}
