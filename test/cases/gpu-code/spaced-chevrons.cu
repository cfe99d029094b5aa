// run: --
// needs: cuda
// nvcc accepts a launch with spaces inside the chevrons, which some editors insert.
__global__ void clear(float *x) { x[threadIdx.x] = 0; }
void run(float *x) {
  // expect: in=0 out=128
  clear << <1, 32 >> >(x);
}
