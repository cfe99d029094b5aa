// Stand-in for cuBLAS.

#pragma once

#include <cuda_runtime.h>

typedef struct cublasContext *cublasHandle_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED,
  CUBLAS_STATUS_INVALID_VALUE,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR,
  CUBLAS_STATUS_EXECUTION_FAILED,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;
typedef float2 cuComplex, cuFloatComplex;
typedef double2 cuDoubleComplex;

// For the letter P, or p, with elements T.
#define STAND_IN_CUBLAS(P, p, T)                                                                   \
  cublasStatus_t cublas##P##axpy(cublasHandle_t, int, const T *, const T *, int, T *, int);        \
  cublasStatus_t cublas##P##scal(cublasHandle_t, int, const T *, T *, int);                        \
  cublasStatus_t cublas##P##copy(cublasHandle_t, int, const T *, int, T *, int);                   \
  cublasStatus_t cublas##P##swap(cublasHandle_t, int, T *, int, T *, int);                         \
  cublasStatus_t cublasI##p##amax(cublasHandle_t, int, const T *, int, int *);                     \
  cublasStatus_t cublas##P##gemv(cublasHandle_t, cublasOperation_t, int, int, const T *,           \
                                 const T *, int, const T *, int, const T *, T *, int);             \
  cublasStatus_t cublas##P##gemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,   \
                                 int, const T *, const T *, int, const T *, int, const T *, T *,   \
                                 int);
#define STAND_IN_CUBLAS_REAL(P, p, T)                                                              \
  STAND_IN_CUBLAS(P, p, T)                                                                         \
  cublasStatus_t cublas##P##dot(cublasHandle_t, int, const T *, int, const T *, int, T *);         \
  cublasStatus_t cublas##P##nrm2(cublasHandle_t, int, const T *, int, T *);                        \
  cublasStatus_t cublas##P##asum(cublasHandle_t, int, const T *, int, T *);                        \
  cublasStatus_t cublas##P##ger(cublasHandle_t, int, int, const T *, const T *, int, const T *,    \
                                int, T *, int);

#ifdef __cplusplus
extern "C" {
#endif
cublasStatus_t cublasCreate(cublasHandle_t *);
cublasStatus_t cublasDestroy(cublasHandle_t);
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasSetPointerMode(cublasHandle_t, cublasPointerMode_t);
const char *cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasSetVector(int, int, const void *, int, void *, int);
cublasStatus_t cublasGetVector(int, int, const void *, int, void *, int);
cublasStatus_t cublasSetMatrix(int, int, int, const void *, int, void *, int);
cublasStatus_t cublasGetMatrix(int, int, int, const void *, int, void *, int);
STAND_IN_CUBLAS_REAL(S, s, float)
STAND_IN_CUBLAS_REAL(D, d, double)
STAND_IN_CUBLAS(C, c, cuComplex)
STAND_IN_CUBLAS(Z, z, cuDoubleComplex)
#ifdef __cplusplus
}
#endif
