// run: --
// needs: cuda
#include <curand.h>
#include <curand_kernel.h>
__global__ void seed(curandState *states) { curand_init(1, threadIdx.x, 0, states + threadIdx.x); }
__global__ void draw(curandState *states, float *x) {
  curandState own = states[threadIdx.x];
  x[threadIdx.x] = curand_uniform(&own);
  states[threadIdx.x] = own;
}
void f(curandState *states, float *x, double *y) {
  // expect: in=0 out=4800
  seed<<<1, 100>>>(states);
  // expect: in=4800 out=5200
  draw<<<1, 100>>>(states, x);
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  // expect: in=0 out=8000
  curandGenerateNormalDouble(generator, y, 1000, 0, 1);
}
