// The host computes while a kernel runs, then both exchange pageable arrays.
#include "Stopwatch.cuh"

__global__ void iterate(double *X) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  double V = X[I];
  for (int K = 0; K < 40000; ++K)
    V = V * V * 0.25 + 0.5;
  X[I] = V;
}

int main() {
  Stopwatch Timed;
  const int N = 1 << 20;
  double *Host = (double *)calloc(N, 8), *Device;
  cudaMalloc(&Device, 8 * N);
  double Chain = 0;
  for (int Step = 0; Step < 80; ++Step) {
    cudaMemcpy(Device, Host, 8 * N, cudaMemcpyHostToDevice);
    iterate<<<N / 256, 256>>>(Device);
    for (int I = 0; I < N; ++I)
      Chain = Chain * 0.5 + Host[I];
    cudaMemcpy(Host, Device, 8 * N, cudaMemcpyDeviceToHost);
  }
  std::printf("%g\n", Chain);
}
