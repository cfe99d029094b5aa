// The variables and functions that CUDA and HIP give to device code.

#pragma once
#pragma clang system_header

#pragma clang force_cuda_host_device begin

#define __DEVICE_LAUNCH_PARAMETERS_H__ // A toolkit's would declare these again.
extern "C" {
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
}
#if defined(__HIP__) && !defined(__OFFLOAD_NARROW_WARPS) && !defined(__OFFLOAD_CUDA_ARCH)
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
template <class T> T __reduce_and_sync(unsigned, T);
template <class T> T __reduce_or_sync(unsigned, T);
template <class T> T __reduce_xor_sync(unsigned, T);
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
OFFLOAD_ATOMIC(unsafeAtomicAdd)
OFFLOAD_ATOMIC(safeAtomicAdd)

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

#define OFFLOAD_HINTS(load, store)                                                                 \
  template <class T> T __ld##load(const T *);                                                      \
  template <class T> void __st##store(T *, typename __offload_same<T>::type);
OFFLOAD_HINTS(ca, wb)
OFFLOAD_HINTS(cg, cg)
OFFLOAD_HINTS(cs, cs)
OFFLOAD_HINTS(cv, wt)
template <class T> T __ldg(const T *);
template <class T> T __ldlu(const T *);

// The models take a function of numbers alone to have no effect but its result.
#define OFFLOAD_ROUNDED(m)                                                                         \
  float __fadd_##m(float, float), __fsub_##m(float, float), __fmul_##m(float, float),              \
      __fdiv_##m(float, float);                                                                    \
  float __frcp_##m(float), __fsqrt_##m(float), __fmaf_##m(float, float, float),                    \
      __double2float_##m(double);                                                                  \
  float __int2float_##m(int), __uint2float_##m(unsigned), __ll2float_##m(long long),               \
      __ull2float_##m(unsigned long long);                                                         \
  double __dadd_##m(double, double), __dsub_##m(double, double), __dmul_##m(double, double),       \
      __ddiv_##m(double, double);                                                                  \
  double __drcp_##m(double), __dsqrt_##m(double), __fma_##m(double, double, double);               \
  double __int2double_##m(int), __uint2double_##m(unsigned), __ll2double_##m(long long),           \
      __ull2double_##m(unsigned long long);                                                        \
  int __float2int_##m(float), __double2int_##m(double);                                            \
  unsigned __float2uint_##m(float), __double2uint_##m(double);                                     \
  long long __float2ll_##m(float), __double2ll_##m(double);                                        \
  unsigned long long __float2ull_##m(float), __double2ull_##m(double);
OFFLOAD_ROUNDED(rn)
OFFLOAD_ROUNDED(rz)
OFFLOAD_ROUNDED(ru)
OFFLOAD_ROUNDED(rd)

// The SIMD functions, on two or four lanes of a word.
#define OFFLOAD_LANES(n)                                                                           \
  unsigned __vabs##n(unsigned), __vabsss##n(unsigned), __vneg##n(unsigned), __vnegss##n(unsigned); \
  unsigned __vadd##n(unsigned, unsigned), __vaddss##n(unsigned, unsigned),                         \
      __vaddus##n(unsigned, unsigned), __vsub##n(unsigned, unsigned),                              \
      __vsubss##n(unsigned, unsigned), __vsubus##n(unsigned, unsigned);                            \
  unsigned __vabsdiffs##n(unsigned, unsigned), __vabsdiffu##n(unsigned, unsigned),                 \
      __vavgs##n(unsigned, unsigned), __vavgu##n(unsigned, unsigned),                              \
      __vhaddu##n(unsigned, unsigned), __vsads##n(unsigned, unsigned),                             \
      __vsadu##n(unsigned, unsigned), __vmaxs##n(unsigned, unsigned),                              \
      __vmaxu##n(unsigned, unsigned), __vmins##n(unsigned, unsigned),                              \
      __vminu##n(unsigned, unsigned);                                                              \
  unsigned __vcmpeq##n(unsigned, unsigned), __vcmpne##n(unsigned, unsigned),                       \
      __vcmpges##n(unsigned, unsigned), __vcmpgeu##n(unsigned, unsigned),                          \
      __vcmpgts##n(unsigned, unsigned), __vcmpgtu##n(unsigned, unsigned),                          \
      __vcmples##n(unsigned, unsigned), __vcmpleu##n(unsigned, unsigned),                          \
      __vcmplts##n(unsigned, unsigned), __vcmpltu##n(unsigned, unsigned);                          \
  unsigned __vseteq##n(unsigned, unsigned), __vsetne##n(unsigned, unsigned),                       \
      __vsetges##n(unsigned, unsigned), __vsetgeu##n(unsigned, unsigned),                          \
      __vsetgts##n(unsigned, unsigned), __vsetgtu##n(unsigned, unsigned),                          \
      __vsetles##n(unsigned, unsigned), __vsetleu##n(unsigned, unsigned),                          \
      __vsetlts##n(unsigned, unsigned), __vsetltu##n(unsigned, unsigned);
OFFLOAD_LANES(2)
OFFLOAD_LANES(4)

#define OFFLOAD_PURE __attribute__((const))

// The GNU C library declares __expf and its kin already, and from version 2.42 some of these.
extern "C" {
float rsqrtf(float) throw();
double rsqrt(double) throw();
float sinpif(float) throw();
float cospif(float) throw();
double sinpi(double) throw();
double cospi(double) throw();
}
float __fdividef(float, float), fdividef(float, float), __frsqrt_rn(float), __saturatef(float);
void sincospif(float, float *, float *), sincospi(double, double *, double *);
int __mul24(int, int), __hadd(int, int), __rhadd(int, int), __dp4a(int, int, int),
    __dp4a(char4, char4, int);
unsigned __umul24(unsigned, unsigned), __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned),
    __dp4a(unsigned, unsigned, unsigned);
unsigned __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);
unsigned __fns(unsigned, unsigned, int), __lane_id();
unsigned long long __brevll(unsigned long long);
long long __mul64hi(long long, long long);
size_t __cvta_generic_to_shared(const void *);
#define OFFLOAD_SPECIAL(T, f)                                                                      \
  OFFLOAD_PURE T normcdfinv##f(T), erfcx##f(T), cyl_bessel_i0##f(T), cyl_bessel_i1##f(T),          \
      rhypot##f(T, T), norm3d##f(T, T, T), rnorm3d##f(T, T, T), norm4d##f(T, T, T, T),             \
      rnorm4d##f(T, T, T, T);
OFFLOAD_SPECIAL(float, f)
OFFLOAD_SPECIAL(double, )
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
#undef OFFLOAD_HINTS
#undef OFFLOAD_LANES
#undef OFFLOAD_SPECIAL
#undef OFFLOAD_PURE
#undef OFFLOAD_ROUNDED

#pragma clang force_cuda_host_device end
