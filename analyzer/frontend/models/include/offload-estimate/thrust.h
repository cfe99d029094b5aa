// Stand-in for Thrust.
//
// Policies, function objects and algorithms.

#pragma once

#include "thrust_types.h"

#pragma clang force_cuda_host_device begin

struct CUstream_st;

namespace thrust {

namespace detail {
template <class Derived> struct execution_policy_base {};
struct host_t : execution_policy_base<host_t> {};
} // namespace detail

namespace cuda {
struct par_t : detail::execution_policy_base<par_t> {
  par_t on(CUstream_st *) const { return {}; }
};
constexpr par_t par, par_nosync;
} // namespace cuda

constexpr detail::host_t host, seq;
constexpr cuda::par_t device;

template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};
template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

#define STAND_IN_UNARY(Name, Result, Formula)                                                      \
  template <class T> struct Name {                                                                 \
    STAND_IN_BOTH Result operator()(const T &X) const { return Formula; }                          \
  };
#define STAND_IN_BINARY(Name, Result, Formula)                                                     \
  template <class T = void> struct Name {                                                          \
    STAND_IN_BOTH Result operator()(const T &X, const T &Y) const { return Formula; }              \
  };                                                                                               \
  template <> struct Name<void> {                                                                  \
    template <class T, class U> STAND_IN_BOTH auto operator()(const T &X, const U &Y) const {      \
      return Formula;                                                                              \
    }                                                                                              \
  };
STAND_IN_UNARY(identity, T, X)
STAND_IN_UNARY(negate, T, -X)
STAND_IN_UNARY(square, T, X *X)
STAND_IN_UNARY(logical_not, bool, !X)
STAND_IN_BINARY(plus, T, X + Y)
STAND_IN_BINARY(minus, T, X - Y)
STAND_IN_BINARY(multiplies, T, X *Y)
STAND_IN_BINARY(divides, T, X / Y)
STAND_IN_BINARY(modulus, T, X % Y)
STAND_IN_BINARY(maximum, T, X < Y ? Y : X)
STAND_IN_BINARY(minimum, T, X < Y ? X : Y)
STAND_IN_BINARY(equal_to, bool, X == Y)
STAND_IN_BINARY(not_equal_to, bool, X != Y)
STAND_IN_BINARY(less, bool, X < Y)
STAND_IN_BINARY(less_equal, bool, X <= Y)
STAND_IN_BINARY(greater, bool, X > Y)
STAND_IN_BINARY(greater_equal, bool, X >= Y)
STAND_IN_BINARY(logical_and, bool, X &&Y)
STAND_IN_BINARY(logical_or, bool, X || Y)
STAND_IN_BINARY(bit_and, T, X &Y)
STAND_IN_BINARY(bit_or, T, X | Y)
STAND_IN_BINARY(bit_xor, T, X ^ Y)
#undef STAND_IN_UNARY
#undef STAND_IN_BINARY

template <class T> STAND_IN_BOTH T min(const T &X, const T &Y) { return Y < X ? Y : X; }
template <class T> STAND_IN_BOTH T max(const T &X, const T &Y) { return X < Y ? Y : X; }

namespace detail {
/// Deducing the result instantiates the call. As that is never emitted, the function may be one
/// for the host or for the device alone.
template <class... Arguments, class Function> STAND_IN_BOTH auto call(Function &Called) {
  (void)Called(some<Arguments>()...);
  return 0;
}
struct Assign {
  template <class Iterator, class T> STAND_IN_BOTH void operator()(Iterator To, T From) const {
    *To = From;
  }
};
template <class T>
using IfNoPolicy = std::enable_if_t<!std::is_base_of<execution_policy_base<T>, T>::value, int>;
} // namespace detail

// An algorithm with and without a policy. Its first iterator is of type I, its others of J and K,
// its value is a T, and its functions are `F Map` and `G Join`.
#define STAND_IN_LIST(...) __VA_ARGS__
#define STAND_IN_ALGORITHM(Result, Name, Types, Parameters, Uses)                                  \
  template <class I STAND_IN_LIST Types, detail::IfNoPolicy<I> = 0>                                \
  STAND_IN_BOTH Result Name(I, STAND_IN_LIST Parameters) {                                         \
    STAND_IN_LIST Uses;                                                                            \
    __builtin_unreachable();                                                                       \
  }                                                                                                \
  template <class Policy, class I STAND_IN_LIST Types>                                             \
  STAND_IN_BOTH Result Name(const detail::execution_policy_base<Policy> &, I,                      \
                            STAND_IN_LIST Parameters) {                                            \
    STAND_IN_LIST Uses;                                                                            \
    __builtin_unreachable();                                                                       \
  }
#define STAND_IN_USE(Function, ...) (void)sizeof(detail::call<__VA_ARGS__>(Function))
#define STAND_IN_AT(Iterator) detail::Element<Iterator>
#define STAND_IN_VALUE(Iterator) detail::Value<Iterator>

template <class I> using Bounds = pair<I, I>;

// clang-format off
STAND_IN_ALGORITHM(I, for_each, (, class F), (I, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(I, for_each_n, (, class N, class F), (N, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(J, transform, (, class J, class F), (I, J, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(K, transform, (, class J, class K, class F), (I, J, K, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I), STAND_IN_AT(J))))
STAND_IN_ALGORITHM(J, copy, (, class J), (I, J), (detail::Assign Map; STAND_IN_USE(Map, J, STAND_IN_VALUE(I))))
STAND_IN_ALGORITHM(J, copy_n, (, class N, class J), (N, J), (detail::Assign Map; STAND_IN_USE(Map, J, STAND_IN_VALUE(I))))
STAND_IN_ALGORITHM(J, copy_if, (, class J, class F), (I, J, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(J, reverse_copy, (, class J), (I, J), ())
STAND_IN_ALGORITHM(J, swap_ranges, (, class J), (I, J), ())
STAND_IN_ALGORITHM(K, gather, (, class J, class K), (I, J, K), ())
STAND_IN_ALGORITHM(void, scatter, (, class J, class K), (I, J, K), ())
STAND_IN_ALGORITHM(void, fill, (, class T), (I, const T &), ())
STAND_IN_ALGORITHM(void, uninitialized_fill, (, class T), (I, const T &), ())
STAND_IN_ALGORITHM(I, fill_n, (, class N, class T), (N, const T &), ())
STAND_IN_ALGORITHM(void, sequence, (), (I), ())
STAND_IN_ALGORITHM(void, sequence, (, class T), (I, T), ())
STAND_IN_ALGORITHM(void, sequence, (, class T), (I, T, T), ())
STAND_IN_ALGORITHM(void, tabulate, (, class F), (I, F Map), (STAND_IN_USE(Map, std::ptrdiff_t)))
STAND_IN_ALGORITHM(void, generate, (, class F), (I, F Map), (STAND_IN_USE(Map, )))
STAND_IN_ALGORITHM(I, generate_n, (, class N, class F), (N, F Map), (STAND_IN_USE(Map, )))
STAND_IN_ALGORITHM(void, replace, (, class T), (I, const T &, const T &), ())
STAND_IN_ALGORITHM(void, replace_if, (, class F, class T), (I, F Map, const T &), (STAND_IN_USE(Map, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(void, reverse, (), (I), ())
STAND_IN_ALGORITHM(J, adjacent_difference, (, class J), (I, J), ())
STAND_IN_ALGORITHM(J, adjacent_difference, (, class J, class G), (I, J, G Join), (STAND_IN_USE(Join, STAND_IN_VALUE(I), STAND_IN_VALUE(I))))

STAND_IN_ALGORITHM(STAND_IN_VALUE(I), reduce, (), (I), (plus<STAND_IN_VALUE(I)> Join; STAND_IN_USE(Join, STAND_IN_VALUE(I), STAND_IN_VALUE(I))))
STAND_IN_ALGORITHM(T, reduce, (, class T), (I, T), (plus<T> Join; STAND_IN_USE(Join, T, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(T, reduce, (, class T, class G), (I, T, G Join), (STAND_IN_USE(Join, T, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(T, transform_reduce, (, class F, class T, class G), (I, F Map, T, G Join), (STAND_IN_USE(Map, STAND_IN_AT(I)); STAND_IN_USE(Join, T, T)))
STAND_IN_ALGORITHM(T, inner_product, (, class J, class T), (I, J, T), ())
STAND_IN_ALGORITHM(T, inner_product, (, class J, class T, class G, class F), (I, J, T, G Join, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I), STAND_IN_AT(J)); STAND_IN_USE(Join, T, T)))
STAND_IN_ALGORITHM(J, inclusive_scan, (, class J), (I, J), ())
STAND_IN_ALGORITHM(J, inclusive_scan, (, class J, class G), (I, J, G Join), (STAND_IN_USE(Join, STAND_IN_VALUE(I), STAND_IN_AT(I))))
STAND_IN_ALGORITHM(J, exclusive_scan, (, class J), (I, J), ())
STAND_IN_ALGORITHM(J, exclusive_scan, (, class J, class T), (I, J, T), ())
STAND_IN_ALGORITHM(J, exclusive_scan, (, class J, class T, class G), (I, J, T, G Join), (STAND_IN_USE(Join, T, STAND_IN_AT(I))))
STAND_IN_ALGORITHM(J, transform_inclusive_scan, (, class J, class F, class G), (I, J, F Map, G Join), (STAND_IN_USE(Map, STAND_IN_AT(I)); STAND_IN_USE(Join, STAND_IN_VALUE(J), STAND_IN_VALUE(J))))
STAND_IN_ALGORITHM(J, transform_exclusive_scan, (, class J, class F, class T, class G), (I, J, F Map, T, G Join), (STAND_IN_USE(Map, STAND_IN_AT(I)); STAND_IN_USE(Join, T, T)))
STAND_IN_ALGORITHM(std::ptrdiff_t, count, (, class T), (I, const T &), ())
STAND_IN_ALGORITHM(I, find, (, class T), (I, const T &), ())
STAND_IN_ALGORITHM(I, remove, (, class T), (I, const T &), ())
STAND_IN_ALGORITHM(bool, equal, (, class J), (I, J), ())

#define STAND_IN_TESTING(Result, Name) \
  STAND_IN_ALGORITHM(Result, Name, (, class F), (I, F Map), (STAND_IN_USE(Map, STAND_IN_AT(I))))
STAND_IN_TESTING(std::ptrdiff_t, count_if)
STAND_IN_TESTING(I, find_if)
STAND_IN_TESTING(I, find_if_not)
STAND_IN_TESTING(bool, any_of)
STAND_IN_TESTING(bool, all_of)
STAND_IN_TESTING(bool, none_of)
STAND_IN_TESTING(I, remove_if)
STAND_IN_TESTING(I, partition)
STAND_IN_TESTING(I, stable_partition)

#define STAND_IN_WITH_STENCIL(Name) \
  STAND_IN_ALGORITHM(I, Name, (, class J, class F), (I, J, F Map), (STAND_IN_USE(Map, STAND_IN_AT(J))))
STAND_IN_WITH_STENCIL(remove_if)
STAND_IN_WITH_STENCIL(partition)
STAND_IN_WITH_STENCIL(stable_partition)

#define STAND_IN_ORDERING(Result, Name) \
  STAND_IN_ALGORITHM(Result, Name, (), (I), ()) \
  STAND_IN_ALGORITHM(Result, Name, (, class G), (I, G Join), (STAND_IN_USE(Join, STAND_IN_AT(I), STAND_IN_AT(I))))
STAND_IN_ORDERING(I, min_element)
STAND_IN_ORDERING(I, max_element)
STAND_IN_ORDERING(Bounds<I>, minmax_element)
STAND_IN_ORDERING(void, sort)
STAND_IN_ORDERING(void, stable_sort)
STAND_IN_ORDERING(bool, is_sorted)
STAND_IN_ORDERING(I, unique)
STAND_IN_ALGORITHM(void, sort_by_key, (, class J), (I, J), ())
STAND_IN_ALGORITHM(void, sort_by_key, (, class J, class G), (I, J, G), ())
STAND_IN_ALGORITHM(void, stable_sort_by_key, (, class J), (I, J), ())
STAND_IN_ALGORITHM(void, stable_sort_by_key, (, class J, class G), (I, J, G), ())
// clang-format on

#undef STAND_IN_WITH_STENCIL
#undef STAND_IN_USE
#undef STAND_IN_AT
#undef STAND_IN_VALUE

} // namespace thrust

#pragma clang force_cuda_host_device end
