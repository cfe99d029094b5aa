// Chunks from pinned memory on four streams: copies in, kernels and copies out all overlap.
#include "Stopwatch.cuh"

__global__ void iterate(float *X) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  float V = X[I];
  for (int K = 0; K < 4000; ++K)
    V = V * V * 0.25f + 0.5f;
  X[I] = V;
}

int main() {
  Stopwatch Timed;
  const int Chunk = 1 << 20, Chunks = 16;
  float *Host, *Device;
  cudaMallocHost(&Host, sizeof(float) * Chunk * Chunks);
  cudaMalloc(&Device, sizeof(float) * Chunk * Chunks);
  for (int I = 0; I < Chunk * Chunks; ++I)
    Host[I] = 1;
  cudaStream_t Streams[4];
  for (int S = 0; S < 4; ++S)
    cudaStreamCreate(&Streams[S]);
  for (int Pass = 0; Pass < 100; ++Pass) {
    for (int C = 0; C < Chunks; ++C) {
      const int At = C * Chunk;
      cudaMemcpyAsync(Device + At, Host + At, 4 * Chunk, cudaMemcpyHostToDevice, Streams[C % 4]);
      iterate<<<Chunk / 256, 256, 0, Streams[C % 4]>>>(Device + At);
      cudaMemcpyAsync(Host + At, Device + At, 4 * Chunk, cudaMemcpyDeviceToHost, Streams[C % 4]);
    }
    cudaDeviceSynchronize();
  }
  std::printf("%g\n", Host[0]);
  cudaFree(Device);
  cudaFreeHost(Host);
}
