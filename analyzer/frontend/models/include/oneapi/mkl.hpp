// Stand-in for oneMKL.

#pragma once

#include <cstdint>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

namespace oneapi::mkl {

enum class transpose : char { nontrans, trans, conjtrans, N = 0, T, C };

namespace blas {

using Size = std::int64_t;
using After = const std::vector<sycl::event> &;
template <class T> using Scalar = typename std::common_type<T>::type;

#define STAND_IN_ONEMKL                                                                            \
  template <class T>                                                                               \
  sycl::event axpy(sycl::queue &, Size, Scalar<T>, const T *, Size, T *, Size, After = {});        \
  template <class T> sycl::event scal(sycl::queue &, Size, Scalar<T>, T *, Size, After = {});      \
  template <class T>                                                                               \
  sycl::event copy(sycl::queue &, Size, const T *, Size, T *, Size, After = {});                   \
  template <class T> sycl::event swap(sycl::queue &, Size, T *, Size, T *, Size, After = {});      \
  template <class T>                                                                               \
  sycl::event dot(sycl::queue &, Size, const T *, Size, const T *, Size, T *, After = {});         \
  template <class T, class R>                                                                      \
  sycl::event nrm2(sycl::queue &, Size, const T *, Size, R *, After = {});                         \
  template <class T, class R>                                                                      \
  sycl::event asum(sycl::queue &, Size, const T *, Size, R *, After = {});                         \
  template <class T> sycl::event iamax(sycl::queue &, Size, const T *, Size, Size *, After = {});  \
  template <class T>                                                                               \
  sycl::event gemv(sycl::queue &, transpose, Size, Size, Scalar<T>, const T *, Size, const T *,    \
                   Size, Scalar<T>, T *, Size, After = {});                                        \
  template <class T>                                                                               \
  sycl::event ger(sycl::queue &, Size, Size, Scalar<T>, const T *, Size, const T *, Size, T *,     \
                  Size, After = {});                                                               \
  template <class T>                                                                               \
  sycl::event gemm(sycl::queue &, transpose, transpose, Size, Size, Size, Scalar<T>, const T *,    \
                   Size, const T *, Size, Scalar<T>, T *, Size, After = {});

inline namespace column_major {
STAND_IN_ONEMKL
}
namespace row_major {
STAND_IN_ONEMKL
}

} // namespace blas
} // namespace oneapi::mkl
