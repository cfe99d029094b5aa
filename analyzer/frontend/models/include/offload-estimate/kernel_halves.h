// The functions that CUDA and HIP have for each floating-point type of 16 bits.

#pragma once
#pragma clang system_header

#include "kernel_language.h"
#include "kernel_vectors.h"

#define OFFLOAD_HALF_OPERATION(T, name, op)                                                        \
  inline T __h##name(T a, T b) { return a op b; }                                                  \
  inline T##2 __h##name##2(T##2 a, T##2 b) { return {T(a.x op b.x), T(a.y op b.y)}; }              \
  inline T##2 operator op(T##2 a, T##2 b) { return __h##name##2(a, b); }                           \
  inline T##2 &operator op## = (T##2 & a, T##2 b) { return a = a op b; }
#define OFFLOAD_HALF_TEST(T, name, op)                                                             \
  inline bool __h##name(T a, T b) { return a op b; }
#define OFFLOAD_HALF_MATH(T, name)                                                                 \
  inline T h##name(T a) { return T(name##f(float(a))); }

#define OFFLOAD_HALVES(T, name)                                                                    \
  struct __attribute__((aligned(4))) T##2 { T x, y; };                                             \
  inline T __float2##name(float a) { return T(a); }                                                \
  inline T __float2##name##_rn(float a) { return T(a); }                                           \
  inline T __float2##name##_rz(float a) { return T(a); }                                           \
  inline T __double2##name(double a) { return T(a); }                                              \
  inline T __int2##name##_rn(int a) { return T(a); }                                               \
  inline float __##name##2float(T a) { return float(a); }                                          \
  inline T##2 make_##name##2(T a, T b) { return {a, b}; }                                          \
  inline T##2 __halves2##name##2(T a, T b) { return {a, b}; }                                      \
  inline T##2 __##name##2##name##2(T a) { return {a, a}; }                                         \
  inline T##2 __float2##name##2_rn(float a) { return {T(a), T(a)}; }                               \
  inline T##2 __floats2##name##2_rn(float a, float b) { return {T(a), T(b)}; }                     \
  inline T##2 __float22##name##2_rn(float2 a) { return {T(a.x), T(a.y)}; }                         \
  inline float2 __##name##22float2(T##2 a) { return {float(a.x), float(a.y)}; }                    \
  inline T __low2##name(T##2 a) { return a.x; }                                                    \
  inline T __high2##name(T##2 a) { return a.y; }                                                   \
  inline float __low2float(T##2 a) { return float(a.x); }                                          \
  inline float __high2float(T##2 a) { return float(a.y); }                                         \
  inline T __hneg(T a) { return -a; }                                                              \
  inline T __habs(T a) { return T(fabsf(float(a))); }                                              \
  inline T __hmax(T a, T b) { return a > b ? a : b; }                                              \
  inline T __hmin(T a, T b) { return a < b ? a : b; }                                              \
  inline T __hfma(T a, T b, T c) { return a * b + c; }                                             \
  inline T##2 __hfma2(T##2 a, T##2 b, T##2 c) {                                                    \
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};                                         \
  }                                                                                                \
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
  OFFLOAD_HALF_MATH(T, exp)                                                                        \
  OFFLOAD_HALF_MATH(T, log)                                                                        \
  OFFLOAD_HALF_MATH(T, sin)                                                                        \
  OFFLOAD_HALF_MATH(T, cos)
