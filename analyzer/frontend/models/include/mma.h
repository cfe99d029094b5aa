// Stand-in for CUDA.

#pragma once
#pragma clang system_header

#include "cuda_bf16.h"

#pragma clang force_cuda_host_device begin

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

template <class T> struct __offload_stored {
  typedef T type;
};
template <> struct __offload_stored<precision::tf32> {
  typedef float type;
};

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  typedef T element_type;
  typedef typename __offload_stored<T>::type storage_element_type;
  enum {
    num_elements = __is_same(Use, accumulator) ? M * N / 32
                   : __is_same(T, __half)      ? 16
                   : __is_same(Use, matrix_a)  ? M * K / 32
                                               : K * N / 32,
    num_storage_elements = num_elements
  };
  storage_element_type x[num_elements];
};

// The models know them by their names, so none needs a body.
template <class F> void fill_fragment(F &, const typename F::storage_element_type &);
template <class F> void load_matrix_sync(F &, const typename F::storage_element_type *, unsigned);
template <class F>
void load_matrix_sync(F &, const typename F::storage_element_type *, unsigned, layout_t);
template <class F>
void store_matrix_sync(typename F::storage_element_type *, const F &, unsigned, layout_t);
template <class D, class A, class B, class C>
void mma_sync(D &, const A &, const B &, const C &, bool = false);
float __float_to_tf32(float);

} // namespace wmma
} // namespace nvcuda

#pragma clang force_cuda_host_device end
