// cuBLAS and hipBLAS. OFFLOAD_LIB(Name) and OFFLOAD_UPPER(NAME) add the prefix.

#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef struct OFFLOAD_LIB(Context) * OFFLOAD_LIB(Handle_t);
typedef enum {
  OFFLOAD_UPPER(STATUS_SUCCESS),
  OFFLOAD_UPPER(STATUS_NOT_INITIALIZED),
  OFFLOAD_UPPER(STATUS_ALLOC_FAILED),
  OFFLOAD_UPPER(STATUS_INVALID_VALUE),
  OFFLOAD_UPPER(STATUS_ARCH_MISMATCH),
  OFFLOAD_UPPER(STATUS_MAPPING_ERROR),
  OFFLOAD_UPPER(STATUS_EXECUTION_FAILED),
  OFFLOAD_UPPER(STATUS_INTERNAL_ERROR),
  OFFLOAD_UPPER(STATUS_NOT_SUPPORTED),
  OFFLOAD_UPPER(STATUS_LICENSE_ERROR)
} OFFLOAD_LIB(Status_t);
typedef enum {
  OFFLOAD_UPPER(OP_N),
  OFFLOAD_UPPER(OP_T),
  OFFLOAD_UPPER(OP_C)
} OFFLOAD_LIB(Operation_t);
typedef enum {
  OFFLOAD_UPPER(POINTER_MODE_HOST),
  OFFLOAD_UPPER(POINTER_MODE_DEVICE)
} OFFLOAD_LIB(PointerMode_t);
typedef enum {
  OFFLOAD_UPPER(DEFAULT_MATH),
  OFFLOAD_UPPER(TENSOR_OP_MATH),
  OFFLOAD_UPPER(PEDANTIC_MATH),
  OFFLOAD_UPPER(TF32_TENSOR_OP_MATH)
} OFFLOAD_LIB(Math_t);
typedef enum {
  OFFLOAD_UPPER(COMPUTE_16F) = 64,
  OFFLOAD_UPPER(COMPUTE_32F) = 68,
  OFFLOAD_UPPER(COMPUTE_64F) = 70,
  OFFLOAD_UPPER(COMPUTE_32I) = 72,
  OFFLOAD_UPPER(COMPUTE_32F_FAST_16F) = 74,
  OFFLOAD_UPPER(COMPUTE_32F_FAST_16BF),
  OFFLOAD_UPPER(COMPUTE_32F_FAST_TF32) = 77
} OFFLOAD_LIB(ComputeType_t);
typedef enum {
  OFFLOAD_UPPER(GEMM_DEFAULT) = -1,
  OFFLOAD_UPPER(GEMM_DEFAULT_TENSOR_OP) = 99
} OFFLOAD_LIB(GemmAlgo_t);

// For the letter P, or p, with elements T.
#define OFFLOAD_PRODUCTS(P, T)                                                                     \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##gemm)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), OFFLOAD_LIB(Operation_t),  \
                       int, int, int, const T *, const T *, int, const T *, int, const T *, T *,   \
                       int);                                                                       \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##gemmBatched)(                                                                     \
      OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), OFFLOAD_LIB(Operation_t), int, int, int,    \
      const T *, const T *const *, int, const T *const *, int, const T *, T *const *, int, int);   \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##gemmStridedBatched)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t),              \
                                     OFFLOAD_LIB(Operation_t), int, int, int, const T *,           \
                                     const T *, int, long long, const T *, int, long long,         \
                                     const T *, T *, int, long long, int);
#define OFFLOAD_ROUTINES(P, p, T)                                                                  \
  OFFLOAD_PRODUCTS(P, T)                                                                           \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##axpy)(OFFLOAD_LIB(Handle_t), int, const T *, const T *, int, T *, int);           \
  OFFLOAD_LIB(Status_t) OFFLOAD_LIB(P##scal)(OFFLOAD_LIB(Handle_t), int, const T *, T *, int);     \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##copy)(OFFLOAD_LIB(Handle_t), int, const T *, int, T *, int);                      \
  OFFLOAD_LIB(Status_t) OFFLOAD_LIB(P##swap)(OFFLOAD_LIB(Handle_t), int, T *, int, T *, int);      \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(I##p##amax)(OFFLOAD_LIB(Handle_t), int, const T *, int, int *);                      \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##gemv)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), int, int, const T *,       \
                       const T *, int, const T *, int, const T *, T *, int);
#define OFFLOAD_REAL_ROUTINES(P, p, T)                                                             \
  OFFLOAD_ROUTINES(P, p, T)                                                                        \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##dot)(OFFLOAD_LIB(Handle_t), int, const T *, int, const T *, int, T *);            \
  OFFLOAD_LIB(Status_t) OFFLOAD_LIB(P##nrm2)(OFFLOAD_LIB(Handle_t), int, const T *, int, T *);     \
  OFFLOAD_LIB(Status_t) OFFLOAD_LIB(P##asum)(OFFLOAD_LIB(Handle_t), int, const T *, int, T *);     \
  OFFLOAD_LIB(Status_t)                                                                            \
  OFFLOAD_LIB(P##ger)(OFFLOAD_LIB(Handle_t), int, int, const T *, const T *, int, const T *, int,  \
                      T *, int);
OFFLOAD_REAL_ROUTINES(S, s, float)
OFFLOAD_REAL_ROUTINES(D, d, double)
OFFLOAD_ROUTINES(C, c, float2)
OFFLOAD_ROUTINES(Z, z, double2)
OFFLOAD_PRODUCTS(H, _Float16)
#undef OFFLOAD_REAL_ROUTINES
#undef OFFLOAD_ROUTINES
#undef OFFLOAD_PRODUCTS

const char *OFFLOAD_LIB(GetStatusString)(OFFLOAD_LIB(Status_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(Create)(OFFLOAD_LIB(Handle_t) *);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(Destroy)(OFFLOAD_LIB(Handle_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetStream)(OFFLOAD_LIB(Handle_t), OFFLOAD_STREAM);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetMathMode)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Math_t));
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(SetPointerMode)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(PointerMode_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetVector)(int, int, const void *, int, void *, int);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(GetVector)(int, int, const void *, int, void *, int);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetMatrix)(int, int, int, const void *, int, void *, int);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(GetMatrix)(int, int, int, const void *, int, void *, int);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GemmEx)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), OFFLOAD_LIB(Operation_t), int,
                    int, int, const void *, const void *, OFFLOAD_DATA, int, const void *,
                    OFFLOAD_DATA, int, const void *, void *, OFFLOAD_DATA, int, int,
                    OFFLOAD_LIB(GemmAlgo_t));
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GemmStridedBatchedEx)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t),
                                  OFFLOAD_LIB(Operation_t), int, int, int, const void *,
                                  const void *, OFFLOAD_DATA, int, long long, const void *,
                                  OFFLOAD_DATA, int, long long, const void *, void *, OFFLOAD_DATA,
                                  int, long long, int, int, OFFLOAD_LIB(GemmAlgo_t));
#ifdef __cplusplus
}
#endif

#undef OFFLOAD_LIB
#undef OFFLOAD_UPPER
#undef OFFLOAD_STREAM
#undef OFFLOAD_DATA
