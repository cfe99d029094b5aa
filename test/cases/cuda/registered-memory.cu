// run: --param n=1024 -- -std=c++17
// needs: cuda
// Registered memory is the device's to use.
// expect-clean
__global__ void negate(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] *= -1; }

float first(int n) {
  float *x = (float *)calloc(n, sizeof(float)), *d_x;
  cudaHostRegister(x, n * sizeof(float), cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&d_x, x, 0);
  // expect: in=4096 out=4096 declared_in=0
  negate<<<n / 128, 128>>>(d_x);
  cudaDeviceSynchronize();
  return x[0];
}
