// float4 and its kin, as CUDA and HIP define them.

#pragma once
#pragma clang system_header

#pragma clang force_cuda_host_device begin

#define OFFLOAD_VECTORS(name, T)                                                                   \
  typedef struct name##1 { T x; }                                                                  \
  name##1;                                                                                         \
  typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 { T x, y; }                       \
  name##2;                                                                                         \
  typedef struct name##3 { T x, y, z; }                                                            \
  name##3;                                                                                         \
  typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 {            \
    T x, y, z, w;                                                                                  \
  }                                                                                                \
  name##4;                                                                                         \
  static inline name##1 make_##name##1(T x) { return (name##1){x}; }                               \
  static inline name##2 make_##name##2(T x, T y) { return (name##2){x, y}; }                       \
  static inline name##3 make_##name##3(T x, T y, T z) { return (name##3){x, y, z}; }               \
  static inline name##4 make_##name##4(T x, T y, T z, T w) { return (name##4){x, y, z, w}; }
OFFLOAD_VECTORS(char, signed char)
OFFLOAD_VECTORS(uchar, unsigned char)
OFFLOAD_VECTORS(short, short)
OFFLOAD_VECTORS(ushort, unsigned short)
OFFLOAD_VECTORS(int, int)
OFFLOAD_VECTORS(uint, unsigned)
OFFLOAD_VECTORS(long, long)
OFFLOAD_VECTORS(ulong, unsigned long)
OFFLOAD_VECTORS(longlong, long long)
OFFLOAD_VECTORS(ulonglong, unsigned long long)
OFFLOAD_VECTORS(float, float)
OFFLOAD_VECTORS(double, double)
#undef OFFLOAD_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#pragma clang force_cuda_host_device end
