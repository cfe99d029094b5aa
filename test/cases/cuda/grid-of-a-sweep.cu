// run: --param n=4096 -- -std=c++17
// needs: cuda
// A grid-stride loop has known trips although a loop of the host chooses the grid.
__global__ void clear(int n, float *x) {
  for (int row = blockIdx.x; row < n; row += gridDim.x)
    x[row] = 0;
}

void sweep(int n, float *x) {
  for (int blocks = 1024; blocks <= n; blocks += 1024)
    // expect: in=0 out=16384
    clear<<<blocks, 1>>>(n, x);
}

// The lowest set bit of a constant is a constant.
void halve(float *x) {
  // expect: in=0 out=16
  clear<<<1, 1>>>(__builtin_ffs(8), x);
}
