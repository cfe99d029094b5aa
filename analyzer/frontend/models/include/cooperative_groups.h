// Stand-in for CUDA.

#pragma once

#include <cuda_runtime.h>

namespace cooperative_groups {

struct thread_block {
  static void sync() { __syncthreads(); }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

struct grid_group {
  static void sync() { __syncthreads(); }
  static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
};

template <unsigned Size, class Parent = void> struct thread_block_tile {
  static void sync() { __syncwarp(); }
  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  static unsigned meta_group_rank() { return thread_block::thread_rank() / Size; }
  static unsigned meta_group_size() { return thread_block::size() / Size; }
  template <class T> T shfl(T value, int lane) const { return __shfl(value, lane); }
  template <class T> T shfl_up(T value, int lanes) const { return __shfl_up(value, lanes); }
  template <class T> T shfl_down(T value, int lanes) const { return __shfl_down(value, lanes); }
  template <class T> T shfl_xor(T value, int mask) const { return __shfl_xor(value, mask); }
  int any(int vote) const { return __any(vote); }
  int all(int vote) const { return __all(vote); }
  unsigned ballot(int vote) const { return __ballot(vote); }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
template <unsigned Size, class Parent> thread_block_tile<Size> tiled_partition(const Parent &) {
  return {};
}
template <class Group> void sync(const Group &group) { group.sync(); }

} // namespace cooperative_groups
