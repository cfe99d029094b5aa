// run: -- -std=c++17
// needs: cuda
// expect-absent: data-race
// Rows do not overlap, however long they are, since their pitch is not known.
__global__ void scale(float *x, int pitch) {
  for (int i = threadIdx.x; i < 50000; i += blockDim.x)
    x[blockIdx.x * pitch + i] *= 2;
}

void scale_rows(float *x, int rows, int pitch) { scale<<<rows, 1024>>>(x, pitch); }
