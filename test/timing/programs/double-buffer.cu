// One stream uploads the next frame while another, ordered by events, works on the last.
#include "Stopwatch.cuh"

__global__ void accumulate(const float *Frame, float *Sum) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  float V = Frame[I];
  for (int K = 0; K < 1000; ++K)
    V = V * V * 0.25f + 0.5f;
  Sum[I] += V;
}

int main() {
  Stopwatch Timed;
  const int N = 1 << 22;
  float *Host, *Frames, *Sum;
  cudaMallocHost(&Host, 4 * N);
  cudaMalloc(&Frames, 8 * N);
  cudaMalloc(&Sum, 4 * N);
  cudaMemset(Sum, 0, 4 * N);
  for (int I = 0; I < N; ++I)
    Host[I] = 1;
  cudaStream_t Upload, Work;
  cudaStreamCreate(&Upload);
  cudaStreamCreate(&Work);
  cudaEvent_t Ready[2], Used[2];
  for (int B = 0; B < 2; ++B) {
    cudaEventCreate(&Ready[B]);
    cudaEventCreate(&Used[B]);
  }
  for (int Frame = 0; Frame < 1000; ++Frame) {
    const int B = Frame % 2;
    cudaStreamWaitEvent(Upload, Used[B], 0);
    cudaMemcpyAsync(Frames + B * N, Host, 4 * N, cudaMemcpyHostToDevice, Upload);
    cudaEventRecord(Ready[B], Upload);
    cudaStreamWaitEvent(Work, Ready[B], 0);
    accumulate<<<N / 256, 256, 0, Work>>>(Frames + B * N, Sum);
    cudaEventRecord(Used[B], Work);
  }
  cudaMemcpy(Host, Sum, 4 * N, cudaMemcpyDeviceToHost);
  std::printf("%g\n", Host[0]);
}
