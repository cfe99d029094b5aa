// run: -- -std=c++17
// expect-clean
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
constexpr int N = 1 << 20, Bytes = N * sizeof(float);
__global__ void fill(float *v) { v[blockIdx.x * 256 + threadIdx.x] = 1; }
__global__ void twice(float *v) { v[blockIdx.x * 256 + threadIdx.x] *= 2; }
void synchroniseElsewhere();

void pageableDownloadBlocks() {
  float *h = (float *)malloc(Bytes), *d;
  cudaMalloc(&d, Bytes);
  fill<<<N / 256, 256>>>(d);
  cudaMemcpyAsync(h, d, Bytes, cudaMemcpyDeviceToHost);
  printf("%g\n", h[0]);
}

void unseenCodeMayWait() {
  float *m;
  cudaMallocManaged(&m, Bytes);
  fill<<<N / 256, 256>>>(m);
  synchroniseElsewhere();
  printf("%g\n", m[0]);
}

void twoStreamsWithAnEvent() {
  float *h = (float *)malloc(Bytes), *d;
  cudaStream_t first, second;
  cudaEvent_t filled;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&filled);
  cudaMalloc(&d, Bytes);
  fill<<<N / 256, 256, 0, first>>>(d);
  cudaEventRecord(filled, first);
  cudaStreamWaitEvent(second, filled, 0);
  twice<<<N / 256, 256, 0, second>>>(d);
  cudaMemcpy(h, d, Bytes, cudaMemcpyDeviceToHost); // The default stream waits for both.
  printf("%g\n", h[0]);
}

void aHalfOnEachStream() {
  float *d;
  cudaStream_t streams[2];
  cudaMalloc(&d, Bytes);
  for (int s = 0; s < 2; ++s)
    cudaStreamCreate(&streams[s]);
  for (int s = 0; s < 2; ++s)
    fill<<<N / 512, 256, 0, streams[s]>>>(d + s * N / 2);
  cudaDeviceSynchronize();
}

void waitsFromTheSecondTrip(int steps) {
  float *h, *d;
  cudaMallocHost(&h, Bytes);
  cudaMalloc(&d, Bytes);
  for (int t = 0; t < steps; ++t) {
    if (t > 0)
      cudaStreamSynchronize(0);
    for (int i = 0; i < N; ++i)
      h[i] = t;
    cudaMemcpyAsync(d, h, Bytes, cudaMemcpyHostToDevice);
    twice<<<N / 256, 256>>>(d);
  }
}
