// run: -- -std=c++17
// needs: cuda
#include <cstring>

int early(const float *device, const float *wanted, int n, cudaStream_t stream) {
  float *pinned;
  cudaMallocHost(&pinned, n * sizeof(float));
  cudaMemcpyAsync(pinned, device, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
  // expect-finding: missing-wait
  return memcmp(pinned, wanted, n * sizeof(float));
}
