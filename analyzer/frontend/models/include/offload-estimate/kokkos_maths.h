// Kokkos's maths and atomics.

#pragma once

#include <complex>

namespace Kokkos {

using std::abs, std::fabs, std::sqrt, std::cbrt, std::hypot, std::exp, std::exp2, std::expm1,
    std::log, std::log2, std::log10, std::log1p, std::pow, std::sin, std::cos, std::tan, std::asin,
    std::acos, std::atan, std::atan2, std::sinh, std::cosh, std::tanh, std::erf, std::erfc,
    std::tgamma, std::lgamma, std::floor, std::ceil, std::trunc, std::round, std::fmod, std::fma,
    std::fmin, std::fmax, std::copysign, std::isnan, std::isinf, std::isfinite, std::min, std::max,
    std::clamp, std::complex, std::real, std::imag, std::conj;
template <class T> T rsqrt(T);
template <class T> void kokkos_swap(T &a, T &b) { std::swap(a, b); }

namespace numbers {
constexpr double pi = 3.141592653589793, e = 2.718281828459045, sqrt2 = 1.4142135623730951;
}

#define OFFLOAD_ATOMIC(name)                                                                       \
  template <class T, class... Operands> T atomic_##name(T *, Operands...);
#define OFFLOAD_ATOMICS(name)                                                                      \
  OFFLOAD_ATOMIC(name) OFFLOAD_ATOMIC(fetch_##name) OFFLOAD_ATOMIC(name##_fetch)
OFFLOAD_ATOMICS(add)
OFFLOAD_ATOMICS(sub)
OFFLOAD_ATOMICS(mul)
OFFLOAD_ATOMICS(min)
OFFLOAD_ATOMICS(max)
OFFLOAD_ATOMICS(and)
OFFLOAD_ATOMICS(or)
OFFLOAD_ATOMICS(xor)
OFFLOAD_ATOMICS(inc)
OFFLOAD_ATOMICS(dec)
OFFLOAD_ATOMIC(load)
OFFLOAD_ATOMIC(store)
OFFLOAD_ATOMIC(assign)
OFFLOAD_ATOMIC(exchange)
OFFLOAD_ATOMIC(compare_exchange)
OFFLOAD_ATOMIC(increment)
OFFLOAD_ATOMIC(decrement)
#undef OFFLOAD_ATOMIC
#undef OFFLOAD_ATOMICS

} // namespace Kokkos
