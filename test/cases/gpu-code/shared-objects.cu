// run: --
// needs: cuda
// nvcc allows shared memory of a class with a constructor, in any device function, and min on the host.
struct Pair { __device__ Pair() : a(0) {} float a; };
__device__ float swapped(float v) {
  __shared__ Pair all[64];
  all[threadIdx.x].a = v;
  __syncthreads();
  return all[63 - threadIdx.x].a;
}
__global__ void reverse(float *x) { x[threadIdx.x] = swapped(x[threadIdx.x]); }
void f(float *x) {
  // expect: in=256 out=256
  reverse<<<1, min(64, 128)>>>(x);
}
