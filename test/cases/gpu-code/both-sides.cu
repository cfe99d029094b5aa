// run: -- -arch=sm_90
// needs: cuda
// A function for both sides is read twice: each side runs its own version.
__host__ __device__ void mark(float *x, int i) {
#ifdef __CUDA_ARCH__
  x[i] = __CUDA_ARCH__ >= 900 ? 1 : x[i];
#else
  x[2 * i] = x[2 * i + 1] = 0;
#endif
}
__host__ __device__ void step(float *x, int i) { mark(x, i); }
__global__ void run(float *x) { step(x, threadIdx.x); }
void f(float *device, float *host) {
  // expect: in=0 out=400
  run<<<1, 100>>>(device);
  // expect: in=0 out=800
  for (int i = 0; i < 100; ++i) step(host, i);
}
