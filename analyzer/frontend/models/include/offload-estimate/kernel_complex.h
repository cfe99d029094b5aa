// Complex numbers. OFFLOAD_COMPLEX(Name) and OFFLOAD_MAKE(Name) add the prefix of CUDA or HIP.

#pragma clang system_header

#pragma clang force_cuda_host_device begin

typedef float2 OFFLOAD_COMPLEX(FloatComplex), OFFLOAD_COMPLEX(Complex);
typedef double2 OFFLOAD_COMPLEX(DoubleComplex);

#define OFFLOAD_PRECISION(T, Name, f)                                                              \
  static inline T##2 OFFLOAD_MAKE(Name)(T x, T y) { return make_##T##2(x, y); }                    \
  static inline T OFFLOAD_COMPLEX(Creal##f)(T##2 a) { return a.x; }                                \
  static inline T OFFLOAD_COMPLEX(Cimag##f)(T##2 a) { return a.y; }                                \
  static inline T OFFLOAD_COMPLEX(Cabs##f)(T##2 a) { return sqrt##f(a.x * a.x + a.y * a.y); }      \
  static inline T##2 OFFLOAD_COMPLEX(Conj##f)(T##2 a) { return make_##T##2(a.x, -a.y); }           \
  static inline T##2 OFFLOAD_COMPLEX(Cadd##f)(T##2 a, T##2 b) {                                    \
    return make_##T##2(a.x + b.x, a.y + b.y);                                                      \
  }                                                                                                \
  static inline T##2 OFFLOAD_COMPLEX(Csub##f)(T##2 a, T##2 b) {                                    \
    return make_##T##2(a.x - b.x, a.y - b.y);                                                      \
  }                                                                                                \
  static inline T##2 OFFLOAD_COMPLEX(Cmul##f)(T##2 a, T##2 b) {                                    \
    return make_##T##2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                              \
  }                                                                                                \
  static inline T##2 OFFLOAD_COMPLEX(Cdiv##f)(T##2 a, T##2 b) {                                    \
    T norm = b.x * b.x + b.y * b.y;                                                                \
    return make_##T##2((a.x * b.x + a.y * b.y) / norm, (a.y * b.x - a.x * b.y) / norm);            \
  }                                                                                                \
  static inline T##2 OFFLOAD_COMPLEX(Cfma##f)(T##2 a, T##2 b, T##2 c) {                            \
    return OFFLOAD_COMPLEX(Cadd##f)(OFFLOAD_COMPLEX(Cmul##f)(a, b), c);                            \
  }
OFFLOAD_PRECISION(float, FloatComplex, f)
OFFLOAD_PRECISION(double, DoubleComplex, )
static inline float2 OFFLOAD_MAKE(Complex)(float x, float y) { return make_float2(x, y); }
#undef OFFLOAD_PRECISION
#undef OFFLOAD_COMPLEX
#undef OFFLOAD_MAKE

#pragma clang force_cuda_host_device end
