// run: -- -std=c++17
// needs: cuda
// Headers whose functions are declared more than once.
#include <optional>
#include <variant>
__global__ void clear(float *x) { x[threadIdx.x] = 0; }
void run(float *x) {
  // expect: in=0 out=128
  clear<<<1, 32>>>(x);
}
