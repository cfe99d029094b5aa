// run: -- -std=c++17
// needs: cuda
#include <cuda_runtime.h>

struct Body {
  float at[3], force[3];
};

__global__ void pull(Body *bodies) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  Body own = bodies[i];
  for (int j = 0; j < 1024; ++j) {
    const Body other = bodies[j];
    own.force[0] += other.at[0] - own.at[0];
  }
  own.at[0] += own.force[0];
  // expect-finding: data-race
  bodies[i] = own;
}

void step(Body *bodies) { pull<<<4, 256>>>(bodies); }
