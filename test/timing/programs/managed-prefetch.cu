// Managed memory that is prefetched to the side that needs it, with several kernels in between.
#include "Stopwatch.cuh"

__global__ void smooth(float *To, const float *From, int N) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I > 0 && I < N - 1)
    To[I] = (From[I - 1] + From[I + 1]) * 0.5f;
}

static void prefetch(const float *Array, size_t Bytes, bool ToDevice) {
#if CUDART_VERSION >= 13000
  cudaMemPrefetchAsync(Array, Bytes,
                       {ToDevice ? cudaMemLocationTypeDevice : cudaMemLocationTypeHost, 0}, 0);
#else
  cudaMemPrefetchAsync(Array, Bytes, ToDevice ? 0 : cudaCpuDeviceId);
#endif
}

int main() {
  Stopwatch Timed;
  const int N = 1 << 24;
  float *X, *Scratch;
  cudaMallocManaged(&X, 4 * N);
  cudaMalloc(&Scratch, 4 * N);
  cudaMemset(Scratch, 0, 4 * N);
  for (int I = 0; I < N; ++I)
    X[I] = 1;
  float Total = 0;
  for (int Step = 0; Step < 30; ++Step) {
    prefetch(X, 4 * N, true);
    for (int Sweep = 0; Sweep < 100; ++Sweep) {
      smooth<<<N / 256, 256>>>(Scratch, X, N);
      smooth<<<N / 256, 256>>>(X, Scratch, N);
    }
    prefetch(X, 4 * N, false);
    cudaDeviceSynchronize();
    for (int I = 0; I < N; I += 1024)
      Total += X[I];
  }
  std::printf("%g\n", Total);
}
