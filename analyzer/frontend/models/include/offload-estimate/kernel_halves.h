// The functions that CUDA and HIP have for each floating-point type of 16 bits.

#pragma once
#pragma clang system_header

#include "kernel_language.h"
#include "kernel_vectors.h"

// The models know them by their names, so none needs a body.
#define OFFLOAD_HALF_OPERATION(T, name, op)                                                        \
  T __h##name(T, T), __h##name##_rn(T, T), __h##name##_sat(T, T);                                  \
  T##2 __h##name##2(T##2, T##2), __h##name##2_rn(T##2, T##2), __h2##name(T##2, T##2);              \
  T##2 operator op(const T##2 &, const T##2 &);                                                    \
  T##2 &operator op## = (T##2 &, const T##2 &);
#define OFFLOAD_HALF_TEST(T, name, op)                                                             \
  bool __h##name(T, T), __hb##name##2(T##2, T##2), operator op(const T##2 &, const T##2 &);        \
  T##2 __h##name##2(T##2, T##2);
#define OFFLOAD_HALF_MATH(T, name)                                                                 \
  T h##name(T);                                                                                    \
  T##2 h2##name(T##2);
#define OFFLOAD_HALF_ROUNDED(T, name, mode)                                                        \
  T __float2##name##_##mode(float), __int2##name##_##mode(int), __uint2##name##_##mode(unsigned);  \
  T __short2##name##_##mode(short), __ushort2##name##_##mode(unsigned short),                      \
      __ll2##name##_##mode(long long);                                                             \
  int __##name##2int_##mode(T);                                                                    \
  unsigned __##name##2uint_##mode(T);                                                              \
  short __##name##2short_##mode(T);

#define OFFLOAD_HALVES(T, name)                                                                    \
  struct __attribute__((aligned(4))) T##2 {                                                        \
    T x, y;                                                                                        \
    T##2() = default;                                                                              \
    explicit T##2(int);                                                                            \
    T##2(const T &, const T &);                                                                    \
  };                                                                                               \
  T __float2##name(float), __double2##name(double), __low2##name(T##2), __high2##name(T##2);       \
  T __short_as_##name(short), __ushort_as_##name(unsigned short);                                  \
  short __##name##_as_short(T);                                                                    \
  unsigned short __##name##_as_ushort(T);                                                          \
  float __##name##2float(T), __low2float(T##2), __high2float(T##2);                                \
  float2 __##name##22float2(T##2);                                                                 \
  T##2 make_##name##2(T, T), __halves2##name##2(T, T), __##name##2##name##2(T);                    \
  template <class = void> T##2 __float2##name##2_rn(float);                                        \
  T##2 __floats2##name##2_rn(float, float), __float22##name##2_rn(float2);                         \
  T##2 __low2##name##2(T##2), __high2##name##2(T##2), __lowhigh2highlow(T##2);                     \
  T##2 __lows2##name##2(T##2, T##2), __highs2##name##2(T##2, T##2);                                \
  T __hneg(T), __habs(T), __hmax(T, T), __hmin(T, T), __hfma(T, T, T), __hfma_sat(T, T, T),        \
      __hfma_relu(T, T, T);                                                                        \
  T##2 __hneg2(T##2), __habs2(T##2), __hmax2(T##2, T##2),                                          \
      __hmin2(T##2, T##2), operator-(const T##2 &);                                                \
  T##2 __hfma2(T##2, T##2, T##2), __hfma2_sat(T##2, T##2, T##2), __hfma2_relu(T##2, T##2, T##2);   \
  bool __hisnan(T);                                                                                \
  int __hisinf(T);                                                                                 \
  OFFLOAD_HALF_ROUNDED(T, name, rn)                                                                \
  OFFLOAD_HALF_ROUNDED(T, name, rz)                                                                \
  OFFLOAD_HALF_ROUNDED(T, name, ru)                                                                \
  OFFLOAD_HALF_ROUNDED(T, name, rd)                                                                \
  OFFLOAD_HALF_OPERATION(T, add, +)                                                                \
  OFFLOAD_HALF_OPERATION(T, sub, -)                                                                \
  OFFLOAD_HALF_OPERATION(T, mul, *)                                                                \
  OFFLOAD_HALF_OPERATION(T, div, /)                                                                \
  OFFLOAD_HALF_TEST(T, eq, ==)                                                                     \
  OFFLOAD_HALF_TEST(T, ne, !=)                                                                     \
  OFFLOAD_HALF_TEST(T, lt, <)                                                                      \
  OFFLOAD_HALF_TEST(T, le, <=)                                                                     \
  OFFLOAD_HALF_TEST(T, gt, >)                                                                      \
  OFFLOAD_HALF_TEST(T, ge, >=)                                                                     \
  OFFLOAD_HALF_MATH(T, sqrt)                                                                       \
  OFFLOAD_HALF_MATH(T, rsqrt)                                                                      \
  OFFLOAD_HALF_MATH(T, rcp)                                                                        \
  OFFLOAD_HALF_MATH(T, exp)                                                                        \
  OFFLOAD_HALF_MATH(T, exp2)                                                                       \
  OFFLOAD_HALF_MATH(T, exp10)                                                                      \
  OFFLOAD_HALF_MATH(T, log)                                                                        \
  OFFLOAD_HALF_MATH(T, log2)                                                                       \
  OFFLOAD_HALF_MATH(T, log10)                                                                      \
  OFFLOAD_HALF_MATH(T, sin)                                                                        \
  OFFLOAD_HALF_MATH(T, cos)                                                                        \
  OFFLOAD_HALF_MATH(T, tanh)                                                                       \
  OFFLOAD_HALF_MATH(T, ceil)                                                                       \
  OFFLOAD_HALF_MATH(T, floor)                                                                      \
  OFFLOAD_HALF_MATH(T, rint)                                                                       \
  OFFLOAD_HALF_MATH(T, trunc)
