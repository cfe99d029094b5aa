// run: --param n=128 --
// needs: cuda
// expect-clean
#include <cuda_runtime.h>
#include <vector>

__global__ void twice(float *y) { y[threadIdx.x] *= 2; }
__global__ void twice_each(float **rows) { rows[blockIdx.x][threadIdx.x] *= 2; }

// expect-function: one_for_each_stream declared_in=1024 declared_out=1024 launches=2
void one_for_each_stream(int n, float *host) {
  float *parts[2];
  for (int k = 0; k < 2; ++k)
    cudaMalloc(&parts[k], n * sizeof(float));
  for (int k = 0; k < 2; ++k) {
    cudaMemcpy(parts[k], host + k * n, n * sizeof(float), cudaMemcpyDefault);
    twice<<<1, n>>>(parts[k]);
    cudaMemcpy(host + k * n, parts[k], n * sizeof(float), cudaMemcpyDefault);
  }
}

// The kernel writes the block through a table that was filled on the host.
void batched(int n, float *host) {
  float *block, **table;
  cudaMalloc(&block, n * n * sizeof(float));
  cudaMalloc(&table, n * sizeof(float *));
  std::vector<float *> rows(n);
  for (int r = 0; r < n; ++r)
    rows[r] = block + r * n;
  cudaMemcpy(table, rows.data(), n * sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(block, host, n * n * sizeof(float), cudaMemcpyHostToDevice);
  twice_each<<<n, n>>>(table);
  cudaMemcpy(host, block, n * n * sizeof(float), cudaMemcpyDeviceToHost);
}

// expect-function: moved_on_the_device in=512 out=512 declared_in=512 declared_out=512
void moved_on_the_device(int n, float *host) {
  float *work, *result;
  cudaMalloc(&work, n * sizeof(float));
  cudaMalloc(&result, n * sizeof(float));
  cudaMemcpy(work, host, n * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<1, n>>>(work);
  cudaMemcpy(result, work, n * sizeof(float), cudaMemcpyDeviceToDevice);
  cudaMemcpy(host, result, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(work);
  cudaFree(result);
}
