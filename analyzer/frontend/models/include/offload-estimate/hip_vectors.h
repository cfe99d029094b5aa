// The arithmetic that HIP, unlike CUDA, has for float4 and its kin.

#pragma once
#pragma clang system_header
#pragma clang force_cuda_host_device begin

template <class Vector> struct __offload_lanes {};
#define OFFLOAD_LANES(name, n)                                                                     \
  template <> struct __offload_lanes<name##n> {                                                    \
    typedef name##n type;                                                                          \
    typedef decltype(name##n::x) element;                                                          \
    enum { count = n };                                                                            \
  };
#define OFFLOAD_VECTORS(name)                                                                      \
  OFFLOAD_LANES(name, 1) OFFLOAD_LANES(name, 2) OFFLOAD_LANES(name, 3) OFFLOAD_LANES(name, 4)
OFFLOAD_VECTORS(char)
OFFLOAD_VECTORS(uchar)
OFFLOAD_VECTORS(short)
OFFLOAD_VECTORS(ushort)
OFFLOAD_VECTORS(int)
OFFLOAD_VECTORS(uint)
OFFLOAD_VECTORS(long)
OFFLOAD_VECTORS(ulong)
OFFLOAD_VECTORS(longlong)
OFFLOAD_VECTORS(ulonglong)
OFFLOAD_VECTORS(float)
OFFLOAD_VECTORS(double)

template <class V> V __offload_spread(typename __offload_lanes<V>::element value) {
  V all;
  all.x = value;
  if constexpr (__offload_lanes<V>::count > 1)
    all.y = value;
  if constexpr (__offload_lanes<V>::count > 2)
    all.z = value;
  if constexpr (__offload_lanes<V>::count > 3)
    all.w = value;
  return all;
}

// As templates, they give way to those that a program brings from CUDA.
#define OFFLOAD_OPERATOR(op)                                                                       \
  template <class V> typename __offload_lanes<V>::type &operator op## = (V & a, const V &b) {      \
    a.x op## = b.x;                                                                                \
    if constexpr (__offload_lanes<V>::count > 1)                                                   \
      a.y op## = b.y;                                                                              \
    if constexpr (__offload_lanes<V>::count > 2)                                                   \
      a.z op## = b.z;                                                                              \
    if constexpr (__offload_lanes<V>::count > 3)                                                   \
      a.w op## = b.w;                                                                              \
    return a;                                                                                      \
  }                                                                                                \
  template <class V> V &operator op## = (V & a, typename __offload_lanes<V>::element b) {          \
    return a op## = __offload_spread<V>(b);                                                        \
  }                                                                                                \
  template <class V> typename __offload_lanes<V>::type operator op(V a, const V &b) {              \
    return a op## = b;                                                                             \
  }                                                                                                \
  template <class V> V operator op(V a, typename __offload_lanes<V>::element b) {                  \
    return a op## = b;                                                                             \
  }                                                                                                \
  template <class V> V operator op(typename __offload_lanes<V>::element a, const V &b) {           \
    return __offload_spread<V>(a) op b;                                                            \
  }
OFFLOAD_OPERATOR(+)
OFFLOAD_OPERATOR(-)
OFFLOAD_OPERATOR(*)
OFFLOAD_OPERATOR(/)
OFFLOAD_OPERATOR(%)
OFFLOAD_OPERATOR(&)
OFFLOAD_OPERATOR(|)
OFFLOAD_OPERATOR(^)
OFFLOAD_OPERATOR(<<)
OFFLOAD_OPERATOR(>>)
template <class V> typename __offload_lanes<V>::type operator-(const V &a) { return 0 - a; }

#undef OFFLOAD_LANES
#undef OFFLOAD_VECTORS
#undef OFFLOAD_OPERATOR
#pragma clang force_cuda_host_device end
