// Stand-in for RAJA.
//
// The models give these declarations their meaning, so the only bodies are those that make the
// compiler instantiate a generic lambda.

#pragma once

#include <cstddef>
#include <cstdlib>
#include <type_traits>

// Programs for a GPU call the CUDA runtime without including it.
#ifndef __HIP__
#include <cuda_runtime.h>
#endif

#pragma clang force_cuda_host_device begin

#define RAJA_ENABLE_OPENMP
#define RAJA_DEVICE
#define RAJA_HOST
#define RAJA_HOST_DEVICE
#define RAJA_INLINE inline
#define RAJA_RESTRICT __restrict__
#define RAJA_UNUSED_ARG(name)
#define RAJA_MIN(a, b) (((b) < (a)) ? (b) : (a))
#define RAJA_MAX(a, b) (((b) > (a)) ? (b) : (a))

namespace RAJA {

using Index_type = std::ptrdiff_t;
using Real_type = double;

struct seq_exec {};
struct loop_exec {};
struct simd_exec {};
struct omp_parallel_for_exec {};
struct omp_for_exec {};
struct omp_parallel_collapse_exec {};
struct tbb_for_exec {};
struct omp_target_parallel_for_exec_nt {};
struct seq_reduce {};
struct omp_reduce {};
struct omp_target_reduce {};
struct tbb_reduce {};
struct cuda_reduce {};
struct cuda_reduce_atomic {};
struct hip_reduce {};
struct sycl_reduce {};
struct seq_atomic {};
struct omp_atomic {};
struct cuda_atomic {};
struct hip_atomic {};
struct auto_atomic {};
struct builtin_atomic {};
struct cuda_synchronize {};
struct hip_synchronize {};
template <size_t Block, bool Async = false> struct cuda_exec {};
template <size_t Block, bool Async = false> struct hip_exec {};
template <size_t Block, bool Async = false> struct sycl_exec {};
template <size_t Block> using cuda_exec_async = cuda_exec<Block, true>;
template <size_t Block> using hip_exec_async = hip_exec<Block, true>;
template <size_t Threads> struct omp_target_parallel_for_exec {};
template <int Chunk = 0> struct omp_parallel_for_static_exec {};
#define OFFLOAD_MAPPINGS(unit)                                                                     \
  struct unit##_x_loop {};                                                                         \
  struct unit##_y_loop {};                                                                         \
  struct unit##_z_loop {};                                                                         \
  struct unit##_x_direct {};                                                                       \
  struct unit##_y_direct {};                                                                       \
  struct unit##_z_direct {};
OFFLOAD_MAPPINGS(cuda_thread)
OFFLOAD_MAPPINGS(cuda_block)
OFFLOAD_MAPPINGS(hip_thread)
OFFLOAD_MAPPINGS(hip_block)
#undef OFFLOAD_MAPPINGS

template <class Index> class TypedRangeSegment {
  Index first, last;

public:
  using value_type = Index;
  TypedRangeSegment(Index, Index);
  Index size() const;
};
template <class Index> class TypedRangeStrideSegment {
  Index first, last, stride;

public:
  using value_type = Index;
  TypedRangeStrideSegment(Index, Index, std::make_signed_t<Index>);
};
using RangeSegment = TypedRangeSegment<Index_type>;
using RangeStrideSegment = TypedRangeStrideSegment<Index_type>;
template <class Begin, class End>
TypedRangeSegment<std::common_type_t<Begin, End>> make_range(Begin, End);

template <class Policy, class Range, class Body> void forall(const Range &, Body body) {
  body(typename Range::value_type());
}
template <class Policy> void synchronize();

template <class... Ranges> class tuple {
  Index_type room[3 * sizeof...(Ranges)];
};
template <class... Ranges> tuple<Ranges...> make_tuple(Ranges...);
template <class... Statements> struct KernelPolicy {};
template <Index_type Size> struct tile_fixed {};
template <Index_type... Ranges> struct ArgList {};
namespace statement {
template <Index_type Range, class Policy, class... Statements> struct For {};
template <Index_type Range, class Size, class Policy, class... Statements> struct Tile {};
template <class Policy, class Ranges, class... Statements> struct Collapse {};
template <Index_type Body, class... Arguments> struct Lambda {};
template <class... Statements> struct CudaKernel {};
template <class... Statements> struct HipKernel {};
template <int Threads, class... Statements> struct CudaKernelFixed {};
template <int Threads, class... Statements> struct HipKernelFixed {};
} // namespace statement
template <class Policy, class... Ranges, class Body>
void kernel(const tuple<Ranges...> &, Body body) {
  body(typename Ranges::value_type()...);
}
template <class Policy, class Ranges, class First, class Second, class... Rest>
void kernel(const Ranges &, First, Second, Rest...);

#define OFFLOAD_REDUCER(Name, combine)                                                             \
  template <class Policy, class T> class Name {                                                    \
    T total;                                                                                       \
                                                                                                   \
  public:                                                                                          \
    Name(T = T());                                                                                 \
    Name(const Name &);                                                                            \
    const Name &combine(T) const;                                                                  \
    void reset(T);                                                                                 \
    T get() const;                                                                                 \
    operator T() const;                                                                            \
  };
OFFLOAD_REDUCER(ReduceSum, operator+=)
OFFLOAD_REDUCER(ReduceMin, min)
OFFLOAD_REDUCER(ReduceMax, max)
OFFLOAD_REDUCER(ReduceBitOr, operator|=)
OFFLOAD_REDUCER(ReduceBitAnd, operator&=)
#undef OFFLOAD_REDUCER

template <size_t Rank, class Index = Index_type, std::ptrdiff_t UnitStride = -1> class Layout {
  void *state;

public:
  template <class... Extents> Layout(Extents...);
};
template <class T, class Shape> class View {
  void *state;

public:
  template <class... Extents> View(T *, Extents...);
  template <class... Subscripts> T &operator()(Subscripts...) const;
  T &operator[](Index_type) const;
};

#define OFFLOAD_ATOMIC(name)                                                                       \
  template <class Policy, class T, class... Operands> T atomic##name(T *, Operands...);
OFFLOAD_ATOMIC(Add)
OFFLOAD_ATOMIC(Sub)
OFFLOAD_ATOMIC(Min)
OFFLOAD_ATOMIC(Max)
OFFLOAD_ATOMIC(Inc)
OFFLOAD_ATOMIC(Dec)
OFFLOAD_ATOMIC(And)
OFFLOAD_ATOMIC(Or)
OFFLOAD_ATOMIC(Xor)
OFFLOAD_ATOMIC(Exchange)
OFFLOAD_ATOMIC(CAS)
OFFLOAD_ATOMIC(Load)
OFFLOAD_ATOMIC(Store)
#undef OFFLOAD_ATOMIC
template <class T> T min(T, T);
template <class T> T max(T, T);

} // namespace RAJA

#pragma clang force_cuda_host_device end
