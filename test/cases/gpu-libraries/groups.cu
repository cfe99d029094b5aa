// run: -- -std=c++17
// needs: cuda
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void rows(const float *x, float *y) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const int row = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
  const float sum = cg::reduce(warp, x[row * 32 + warp.thread_rank()], cg::plus<float>());
  if (warp.thread_rank() == 0) y[row] = sum;
}
__device__ void clear(cg::thread_group group, float *x) { x[group.thread_rank()] = 0; group.sync(); }
__global__ void first(float *x) { clear(cg::this_thread_block(), x); }
__global__ void all(float *x) { x[cg::this_grid().thread_rank()] = 0; }
void f(float *x, float *y) {
  // expect: in=5120 out=160
  rows<<<10, 128>>>(x, y);
  // expect: in=0 out=512
  first<<<10, 128>>>(x);
  // expect: in=0 out=5120
  all<<<10, 128>>>(x);
}
