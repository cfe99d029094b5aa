// Managed memory that the host and the device take from each other on every step.
#include "Stopwatch.cuh"

__global__ void add(float *X, const float *Y) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  X[I] += Y[I];
}

int main() {
  Stopwatch Timed;
  const int N = 6 << 20;
  float *X, *Y;
  cudaMallocManaged(&X, 4 * N);
  cudaMallocManaged(&Y, 4 * N);
  for (int I = 0; I < N; ++I)
    X[I] = Y[I] = 1;
  for (int Step = 0; Step < 40; ++Step) {
    add<<<N / 256, 256>>>(X, Y);
    cudaDeviceSynchronize();
    for (int I = 0; I < N; ++I)
      X[I] *= 0.5f;
  }
  std::printf("%g\n", X[0]);
}
