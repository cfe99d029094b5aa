// run: -- -std=c++17
// needs: cuda
// Two kernels go through one launch helper.
template <class F> __global__ void apply(int n, F f) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) f(i);
}
template <class F> void each(int n, F f) { apply<<<(n + 255) / 256, 256>>>(n, f); }
void clear(float *x) {
  // expect: in=0 out=4096
  each(1024, [=] __device__(int i) { x[i] = 0; });
}
void twice(float *x) {
  // expect: in=4096 out=4096
  each(1024, [=] __device__(int i) { x[i] *= 2; });
}
