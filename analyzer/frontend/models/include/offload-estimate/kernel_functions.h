// The variables and functions that CUDA and HIP give to device code.

#pragma once
#pragma clang system_header

#define __DEVICE_LAUNCH_PARAMETERS_H__ // A toolkit's would declare these again.
extern "C" {
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
}
#ifdef __HIP__
constexpr int warpSize = 64;
#else
constexpr int warpSize = 32;
#endif

#define __syncthreads __syncblock // Clang keeps the name for device code.
void __syncthreads();
int __syncthreads_count(int);
int __syncthreads_and(int);
int __syncthreads_or(int);
void __syncwarp(unsigned = ~0u);
void __threadfence();
void __threadfence_block();
void __threadfence_system();
[[noreturn]] void __trap();
inline void __nanosleep(unsigned) {}
long long clock64();

template <class T> T __shfl(T, int, int = warpSize);
template <class T> T __shfl_up(T, unsigned, int = warpSize);
template <class T> T __shfl_down(T, unsigned, int = warpSize);
template <class T> T __shfl_xor(T, int, int = warpSize);
template <class T> T __shfl_sync(unsigned long long, T, int, int = warpSize);
template <class T> T __shfl_up_sync(unsigned long long, T, unsigned, int = warpSize);
template <class T> T __shfl_down_sync(unsigned long long, T, unsigned, int = warpSize);
template <class T> T __shfl_xor_sync(unsigned long long, T, int, int = warpSize);
template <class T> T __reduce_add_sync(unsigned, T);
template <class T> T __reduce_min_sync(unsigned, T);
template <class T> T __reduce_max_sync(unsigned, T);
template <class T> unsigned __match_any_sync(unsigned, T);
unsigned long long __ballot(int);
unsigned __ballot_sync(unsigned, int);
int __any(int);
int __all(int);
int __any_sync(unsigned, int);
int __all_sync(unsigned, int);
unsigned __activemask();

// Templates, so that a program may define the overloads that old devices lack.
template <class T> struct __offload_same {
  typedef T type;
};
#define OFFLOAD_ATOMIC(name) template <class T> T name(T *, typename __offload_same<T>::type);
#define OFFLOAD_ATOMICS(scope)                                                                     \
  OFFLOAD_ATOMIC(atomicAdd##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicSub##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicExch##scope)                                                                \
  OFFLOAD_ATOMIC(atomicMin##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicMax##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicInc##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicDec##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicAnd##scope)                                                                 \
  OFFLOAD_ATOMIC(atomicOr##scope)                                                                  \
  OFFLOAD_ATOMIC(atomicXor##scope)                                                                 \
  template <class T>                                                                               \
  T atomicCAS##scope(T *, typename __offload_same<T>::type, typename __offload_same<T>::type);
OFFLOAD_ATOMICS()
OFFLOAD_ATOMICS(_block)
OFFLOAD_ATOMICS(_system)

#define OFFLOAD_EXTREMES(result, left, right)                                                      \
  result min(left, right);                                                                         \
  result max(left, right);
#define OFFLOAD_MIXED_EXTREMES(wide, narrow)                                                       \
  OFFLOAD_EXTREMES(wide, wide, wide)                                                               \
  OFFLOAD_EXTREMES(narrow, narrow, narrow)                                                         \
  OFFLOAD_EXTREMES(wide, wide, narrow)                                                             \
  OFFLOAD_EXTREMES(wide, narrow, wide)
OFFLOAD_MIXED_EXTREMES(unsigned, int)
OFFLOAD_MIXED_EXTREMES(unsigned long, long)
OFFLOAD_MIXED_EXTREMES(unsigned long long, long long)
OFFLOAD_MIXED_EXTREMES(double, float)
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }

template <class T> T __ldg(const T *from) { return *from; }
template <class T> T __ldca(const T *from) { return *from; }
template <class T> T __ldcg(const T *from) { return *from; }
template <class T> T __ldcs(const T *from) { return *from; }
template <class T> void __stcg(T *to, T value) { *to = value; }
template <class T> void __stcs(T *to, T value) { *to = value; }

#define OFFLOAD_ROUNDED(mode)                                                                      \
  inline float __fadd_##mode(float a, float b) { return a + b; }                                   \
  inline float __fsub_##mode(float a, float b) { return a - b; }                                   \
  inline float __fmul_##mode(float a, float b) { return a * b; }                                   \
  inline float __fdiv_##mode(float a, float b) { return a / b; }                                   \
  inline float __frcp_##mode(float a) { return 1 / a; }                                            \
  inline float __fsqrt_##mode(float a) { return sqrtf(a); }                                        \
  inline float __fmaf_##mode(float a, float b, float c) { return fmaf(a, b, c); }                  \
  inline double __dadd_##mode(double a, double b) { return a + b; }                                \
  inline double __dsub_##mode(double a, double b) { return a - b; }                                \
  inline double __dmul_##mode(double a, double b) { return a * b; }                                \
  inline double __ddiv_##mode(double a, double b) { return a / b; }                                \
  inline double __drcp_##mode(double a) { return 1 / a; }                                          \
  inline double __dsqrt_##mode(double a) { return sqrt(a); }                                       \
  inline double __fma_##mode(double a, double b, double c) { return fma(a, b, c); }                \
  inline float __int2float_##mode(int a) { return a; }                                             \
  inline float __uint2float_##mode(unsigned a) { return a; }                                       \
  inline float __double2float_##mode(double a) { return a; }                                       \
  OFFLOAD_PURE int __float2int_##mode(float);                                                      \
  OFFLOAD_PURE unsigned __float2uint_##mode(float);                                                \
  OFFLOAD_PURE int __double2int_##mode(double);
#define OFFLOAD_PURE __attribute__((const))
OFFLOAD_ROUNDED(rn)
OFFLOAD_ROUNDED(rz)
OFFLOAD_ROUNDED(ru)
OFFLOAD_ROUNDED(rd)

// The GNU C library declares __expf and its kin already, and from version 2.42 some of these.
extern "C" {
float rsqrtf(float) throw();
double rsqrt(double) throw();
float sinpif(float) throw();
float cospif(float) throw();
double sinpi(double) throw();
double cospi(double) throw();
}
inline float __fdividef(float a, float b) { return a / b; }
inline float fdividef(float a, float b) { return a / b; }
inline float __frsqrt_rn(float a) { return rsqrtf(a); }
inline float __saturatef(float a) { return fminf(fmaxf(a, 0), 1); }
int __mul24(int, int);
inline unsigned __umul24(unsigned a, unsigned b) { return a * b; }
OFFLOAD_PURE float normcdff(float), erfinvf(float), erfcinvf(float), rcbrtf(float);
OFFLOAD_PURE double normcdf(double), erfinv(double), erfcinv(double), rcbrt(double);
OFFLOAD_PURE int __popc(unsigned), __popcll(unsigned long long), __clz(int), __clzll(long long);
OFFLOAD_PURE int __ffs(int), __ffsll(long long), __mulhi(int, int), __float_as_int(float);
OFFLOAD_PURE int __double2hiint(double), __double2loint(double);
OFFLOAD_PURE unsigned __brev(unsigned), __umulhi(unsigned, unsigned), __float_as_uint(float);
OFFLOAD_PURE unsigned __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned);
OFFLOAD_PURE unsigned __byte_perm(unsigned, unsigned, unsigned);
OFFLOAD_PURE unsigned long long __umul64hi(unsigned long long, unsigned long long);
OFFLOAD_PURE float __int_as_float(int), __uint_as_float(unsigned);
OFFLOAD_PURE double __longlong_as_double(long long), __hiloint2double(int, int);
OFFLOAD_PURE long long __double_as_longlong(double);

template <class T> T tex1Dfetch(unsigned long long, int);
template <class T> T tex1D(unsigned long long, float);
template <class T> T tex2D(unsigned long long, float, float);
template <class T> T tex3D(unsigned long long, float, float, float);

#undef OFFLOAD_ATOMIC
#undef OFFLOAD_ATOMICS
#undef OFFLOAD_EXTREMES
#undef OFFLOAD_MIXED_EXTREMES
#undef OFFLOAD_PURE
#undef OFFLOAD_ROUNDED
