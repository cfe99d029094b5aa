// run: -- -std=c++17
// needs: cuda
// The threads of one group are known although data gives the number of groups.
__global__ void reverse(float *x) {
  __shared__ float tile[256];
  tile[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];
  // expect-finding: data-race
  x[blockIdx.x * 256 + threadIdx.x] = tile[255 - threadIdx.x];
}

int groups_of(int part);

void reverse_parts(float *x, int parts) {
  for (int part = 0; part < parts; ++part)
    reverse<<<groups_of(part), 256>>>(x);
}
