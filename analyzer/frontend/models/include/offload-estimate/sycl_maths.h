// SYCL's vectors and built-in functions.

#pragma once

namespace sycl {

using half = _Float16;
namespace ext::oneapi {
using bfloat16 = __bf16;
}
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;
using cl_int = int32_t;
using cl_uint = uint32_t;
using cl_long = int64_t;
using cl_ulong = uint64_t;
using cl_float = float;
using cl_double = double;
enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

#define OFFLOAD_LANE(name)                                                                         \
  T &name();                                                                                       \
  const T &name() const;
#define OFFLOAD_LANEWISE(vector, op)                                                               \
  friend vector operator op(const vector &, const vector &) { return {}; }                         \
  friend vector operator op(const vector &, const T &) { return {}; }                              \
  friend vector operator op(const T &, const vector &) { return {}; }                              \
  vector &operator op## = (const vector &);                                                        \
  vector &operator op## = (const T &);
#define OFFLOAD_VECTOR(vector)                                                                     \
  using value_type = T;                                                                            \
  vector() = default;                                                                              \
  vector(const T &);                                                                               \
  template <class First, class Second, class... Rest>                                              \
  vector(const First &, const Second &, const Rest &...);                                          \
  static constexpr size_t size() { return N; }                                                     \
  T &operator[](int);                                                                              \
  const T &operator[](int) const;                                                                  \
  vector operator-() const;                                                                        \
  OFFLOAD_LANEWISE(vector, +)                                                                      \
  OFFLOAD_LANEWISE(vector, -)                                                                      \
  OFFLOAD_LANEWISE(vector, *)                                                                      \
  OFFLOAD_LANEWISE(vector, /)                                                                      \
  OFFLOAD_LANEWISE(vector, %)                                                                      \
  OFFLOAD_LANEWISE(vector, &)                                                                      \
  OFFLOAD_LANEWISE(vector, |)                                                                      \
  OFFLOAD_LANEWISE(vector, ^)                                                                      \
  OFFLOAD_LANEWISE(vector, <<)                                                                     \
  OFFLOAD_LANEWISE(vector, >>)

template <class T, int N> class alignas(sizeof(T) * (N == 3 ? 4 : N)) vec {
  T lanes[N == 3 ? 4 : N];

public:
  OFFLOAD_VECTOR(vec)
  OFFLOAD_LANE(x)
  OFFLOAD_LANE(y)
  OFFLOAD_LANE(z)
  OFFLOAD_LANE(w)
  OFFLOAD_LANE(r)
  OFFLOAD_LANE(g)
  OFFLOAD_LANE(b)
  OFFLOAD_LANE(a)
  OFFLOAD_LANE(s0)
  OFFLOAD_LANE(s1)
  OFFLOAD_LANE(s2)
  OFFLOAD_LANE(s3)
  OFFLOAD_LANE(s4)
  OFFLOAD_LANE(s5)
  OFFLOAD_LANE(s6)
  OFFLOAD_LANE(s7)
  OFFLOAD_LANE(s8)
  OFFLOAD_LANE(s9)
  OFFLOAD_LANE(sA)
  OFFLOAD_LANE(sB)
  OFFLOAD_LANE(sC)
  OFFLOAD_LANE(sD)
  OFFLOAD_LANE(sE)
  OFFLOAD_LANE(sF)
  vec<T, (N + 1) / 2> &lo(), &hi();
  const vec<T, (N + 1) / 2> &lo() const, &hi() const;
  template <class Other> Other as() const;
  operator std::conditional_t<N == 1, T, rounding_mode>() const;
  template <class U, rounding_mode = rounding_mode::automatic> vec<U, N> convert() const;
};

template <class T, size_t N> class marray {
  T lanes[N];

public:
  OFFLOAD_VECTOR(marray)
};
#undef OFFLOAD_LANE
#undef OFFLOAD_LANEWISE
#undef OFFLOAD_VECTOR

#define OFFLOAD_VECTORS(name, T)                                                                   \
  using name##2 = vec<T, 2>;                                                                       \
  using name##3 = vec<T, 3>;                                                                       \
  using name##4 = vec<T, 4>;                                                                       \
  using name##8 = vec<T, 8>;                                                                       \
  using name##16 = vec<T, 16>;
OFFLOAD_VECTORS(char, int8_t)
OFFLOAD_VECTORS(uchar, uint8_t)
OFFLOAD_VECTORS(short, int16_t)
OFFLOAD_VECTORS(ushort, uint16_t)
OFFLOAD_VECTORS(int, int32_t)
OFFLOAD_VECTORS(uint, uint32_t)
OFFLOAD_VECTORS(long, int64_t)
OFFLOAD_VECTORS(ulong, uint64_t)
OFFLOAD_VECTORS(half, half)
OFFLOAD_VECTORS(float, float)
OFFLOAD_VECTORS(double, double)
#undef OFFLOAD_VECTORS

namespace detail {
template <class T>
struct lane_of : std::enable_if<std::is_arithmetic_v<T> || std::is_same_v<T, half> ||
                                    std::is_same_v<T, ext::oneapi::bfloat16>,
                                T> {};
template <class T, int N> struct lane_of<vec<T, N>> : same<T> {};
template <class T, size_t N> struct lane_of<marray<T, N>> : same<T> {};
template <class T> using lane = typename lane_of<T>::type;
} // namespace detail

// Less special than the standard library's overloads, so that `using namespace` may name both.
#define OFFLOAD_MATH(name)                                                                         \
  template <class T, class... Rest, class = detail::lane<T>> T name(T, Rest...);
#define OFFLOAD_NATIVE_MATHS                                                                       \
  OFFLOAD_MATH(sin)                                                                                \
  OFFLOAD_MATH(cos)                                                                                \
  OFFLOAD_MATH(tan)                                                                                \
  OFFLOAD_MATH(exp)                                                                                \
  OFFLOAD_MATH(exp2)                                                                               \
  OFFLOAD_MATH(exp10)                                                                              \
  OFFLOAD_MATH(log)                                                                                \
  OFFLOAD_MATH(log2) OFFLOAD_MATH(log10) OFFLOAD_MATH(sqrt) OFFLOAD_MATH(rsqrt) OFFLOAD_MATH(powr)
OFFLOAD_NATIVE_MATHS
namespace native {
OFFLOAD_NATIVE_MATHS OFFLOAD_MATH(recip) OFFLOAD_MATH(divide)
}
namespace half_precision {
OFFLOAD_NATIVE_MATHS OFFLOAD_MATH(recip) OFFLOAD_MATH(divide)
}
OFFLOAD_MATH(asin)
OFFLOAD_MATH(acos)
OFFLOAD_MATH(atan)
OFFLOAD_MATH(atan2)
OFFLOAD_MATH(sinh)
OFFLOAD_MATH(cosh)
OFFLOAD_MATH(tanh)
OFFLOAD_MATH(asinh)
OFFLOAD_MATH(acosh)
OFFLOAD_MATH(atanh)
OFFLOAD_MATH(sinpi)
OFFLOAD_MATH(cospi)
OFFLOAD_MATH(tanpi)
OFFLOAD_MATH(cbrt)
OFFLOAD_MATH(hypot)
OFFLOAD_MATH(expm1)
OFFLOAD_MATH(log1p)
OFFLOAD_MATH(logb)
OFFLOAD_MATH(sincos)
OFFLOAD_MATH(frexp)
OFFLOAD_MATH(modf)
OFFLOAD_MATH(pow)
OFFLOAD_MATH(pown)
OFFLOAD_MATH(rootn)
OFFLOAD_MATH(erf)
OFFLOAD_MATH(erfc)
OFFLOAD_MATH(tgamma)
OFFLOAD_MATH(lgamma)
OFFLOAD_MATH(fabs)
OFFLOAD_MATH(abs)
OFFLOAD_MATH(floor)
OFFLOAD_MATH(ceil)
OFFLOAD_MATH(trunc)
OFFLOAD_MATH(round)
OFFLOAD_MATH(rint)
OFFLOAD_MATH(fmod)
OFFLOAD_MATH(remainder)
OFFLOAD_MATH(fdim)
OFFLOAD_MATH(fma)
OFFLOAD_MATH(mad)
OFFLOAD_MATH(fmin)
OFFLOAD_MATH(fmax)
OFFLOAD_MATH(copysign)
OFFLOAD_MATH(ldexp)
OFFLOAD_MATH(nextafter)
OFFLOAD_MATH(min)
OFFLOAD_MATH(max)
OFFLOAD_MATH(clamp)
OFFLOAD_MATH(mul24)
OFFLOAD_MATH(mad24)
OFFLOAD_MATH(mul_hi)
OFFLOAD_MATH(abs_diff)
OFFLOAD_MATH(add_sat)
OFFLOAD_MATH(sub_sat)
OFFLOAD_MATH(hadd)
OFFLOAD_MATH(rhadd)
OFFLOAD_MATH(mad_hi)
OFFLOAD_MATH(rotate)
OFFLOAD_MATH(popcount)
OFFLOAD_MATH(clz)
OFFLOAD_MATH(ctz)
OFFLOAD_MATH(degrees)
OFFLOAD_MATH(radians)
OFFLOAD_MATH(mix)
OFFLOAD_MATH(step)
OFFLOAD_MATH(smoothstep)
OFFLOAD_MATH(sign)
OFFLOAD_MATH(select)
OFFLOAD_MATH(cross)
OFFLOAD_MATH(normalize)
OFFLOAD_MATH(fast_normalize)
#undef OFFLOAD_MATH
#undef OFFLOAD_NATIVE_MATHS

float nan(unsigned);
double nan(unsigned long), nan(unsigned long long);
template <class T, class... None> detail::lane<T> dot(T, T, None...);
template <class T, class... None> detail::lane<T> distance(T, T, None...);
template <class T> detail::lane<T> fast_distance(T, T);
template <class T, class... None> detail::lane<T> length(T, None...);
template <class T> detail::lane<T> fast_length(T);
template <class T, class... None> bool isnan(T, None...);
template <class T, class... None> bool isinf(T, None...);
template <class T, class... None> bool isfinite(T, None...);
template <class T, class... None> bool isnormal(T, None...);
template <class T, class... None> bool signbit(T, None...);
template <class T, class... None> int ilogb(T, None...);
template <class To, class From> constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}

} // namespace sycl
