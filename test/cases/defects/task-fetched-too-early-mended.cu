// run: --
// needs: cuda
// expect-clean
__global__ void work(const int *queue, int tasks, int *taken, float *data) {
  __shared__ int next, task;
  if (threadIdx.x == 0) {
    next = atomicAdd(taken, 1);
    task = queue[next];
  }
  __syncthreads();
  while (next < tasks) {
    data[task * blockDim.x + threadIdx.x] += 1;
    __syncthreads();
    if (threadIdx.x == 0) {
      next = atomicAdd(taken, 1);
      task = queue[next];
    }
    __syncthreads();
  }
}

void launch(const int *queue, int tasks, int *taken, float *data) { work<<<8, 128>>>(queue, tasks, taken, data); }
