// run: --param w=100 --param h=50 -- -std=c++17
// needs: cuda
// The grid is rounded up in both directions, and the border is left alone.
// expect-clean
__global__ void smooth(int w, int h, const float *in, float *out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || x >= w - 1 || y >= h)
    return;
  out[y * w + x] = in[y * w + x - 1] + in[y * w + x + 1];
}

void run(int w, int h, const float *d_in, float *d_out) {
  dim3 block(16, 16), grid;
  grid.x = (w + block.x - 1) / block.x;
  grid.y = (h + block.y - 1) / block.y;
  // expect: in=20000 out=19600 declared_in=0 flops=4900 parallelism=parallel
  smooth<<<grid, block>>>(w, h, d_in, d_out);
}
