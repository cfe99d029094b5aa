// run: --param n=256 --param size(x[])=1000
// needs: cuda
// Data decides both how far a thread walks and where it reads, so only the array itself is a limit.
__global__ void walk(const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int cell = 0; cell < 4; ++cell)
    for (int k = (int)x[i + cell]; k < (int)x[i + cell + 1] * (int)x[0]; ++k)
      sum += x[k * k];
  y[i] = sum;
}

void launch(int n, const float *x, float *y) {
  // expect: in=4000..4000:upper out=1024
  walk<<<n / 128, 128>>>(x, y);
}
