// Cooperative groups, for CUDA and HIP.

#pragma once
#pragma clang system_header

#pragma clang force_cuda_host_device begin

namespace cooperative_groups {

class thread_group {
  void *state;

public:
  void sync() const;
  unsigned size() const, num_threads() const, thread_rank() const;
};

#define OFFLOAD_LANES()                                                                            \
  template <class T> T shfl(T, int) const;                                                         \
  template <class T> T shfl_up(T, int) const;                                                      \
  template <class T> T shfl_down(T, int) const;                                                    \
  template <class T> T shfl_xor(T, int) const;                                                     \
  template <class T> unsigned match_any(T) const;                                                  \
  int any(int) const, all(int) const;                                                              \
  unsigned ballot(int) const, meta_group_rank() const, meta_group_size() const;

struct thread_block : thread_group {
  static void sync();
  static unsigned size(), num_threads(), thread_rank();
  static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};
struct grid_group : thread_group {
  bool is_valid() const;
  static unsigned long long size(), num_threads(), thread_rank(), num_blocks(), block_rank();
  static dim3 group_dim(), dim_blocks(), block_index();
};
struct coalesced_group : thread_group {
  OFFLOAD_LANES()
};
template <unsigned Size, class Parent = void> struct thread_block_tile : thread_group {
  thread_block_tile();
  template <class Other> thread_block_tile(const thread_block_tile<Size, Other> &);
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  static unsigned thread_rank();
  OFFLOAD_LANES()
};
#undef OFFLOAD_LANES

thread_block this_thread_block();
grid_group this_grid();
coalesced_group coalesced_threads();
thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent &);
template <class Group> void sync(const Group &);
template <class Group> void wait(const Group &);
template <class Group, class T> void memcpy_async(const Group &, T *, const T *, size_t);

template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};
template <class T> struct bit_and {};
template <class T> struct bit_or {};
template <class T> struct bit_xor {};
template <class Group, class T, class Join> T reduce(const Group &, T, Join);
template <class Group, class T, class... Join> T inclusive_scan(const Group &, T, Join...);
template <class Group, class T, class... Join> T exclusive_scan(const Group &, T, Join...);

} // namespace cooperative_groups

#pragma clang force_cuda_host_device end
