// run: --
// needs: cuda
// expect-absent: section-too-small
// How many of the pool's places are in use changes from round to round, but never passes the pool.
__global__ void add(float *sum, const float *x) { atomicAdd(sum, x[threadIdx.x]); }

void rounds(int first, int more, const int *grows, const float *x) {
  float *sums;
  cudaMalloc(&sums, (first + more) * sizeof(float));
  cudaMemset(sums, 0, (first + more) * sizeof(float));
  int used = first;
  for (int round = 0; round < more; ++round) {
    for (int k = 0; k < used; ++k)
      add<<<1, 32>>>(sums + k, x);
    if (grows[round])
      ++used;
  }
  cudaFree(sums);
}
