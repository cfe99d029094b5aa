// Stand-in for CBLAS.

#pragma once

#include <stddef.h>

typedef enum CBLAS_LAYOUT { CblasRowMajor = 101, CblasColMajor } CBLAS_LAYOUT;
typedef enum CBLAS_TRANSPOSE { CblasNoTrans = 111, CblasTrans, CblasConjTrans } CBLAS_TRANSPOSE;
typedef enum CBLAS_UPLO { CblasUpper = 121, CblasLower } CBLAS_UPLO;
typedef enum CBLAS_DIAG { CblasNonUnit = 131, CblasUnit } CBLAS_DIAG;
typedef enum CBLAS_SIDE { CblasLeft = 141, CblasRight } CBLAS_SIDE;
#define CBLAS_ORDER CBLAS_LAYOUT
#define CBLAS_INDEX size_t

// For the letter p, with elements T and scalars S.
#define STAND_IN_CBLAS(p, T, S)                                                                    \
  void cblas_##p##axpy(int, S, const T *, int, T *, int);                                          \
  void cblas_##p##scal(int, S, T *, int);                                                          \
  void cblas_##p##copy(int, const T *, int, T *, int);                                             \
  void cblas_##p##swap(int, T *, int, T *, int);                                                   \
  CBLAS_INDEX cblas_i##p##amax(int, const T *, int);                                               \
  void cblas_##p##gemv(CBLAS_LAYOUT, CBLAS_TRANSPOSE, int, int, S, const T *, int, const T *, int, \
                       S, T *, int);                                                               \
  void cblas_##p##trsv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int, const T *, int, \
                       T *, int);                                                                  \
  void cblas_##p##gemm(CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int, int, int, S,           \
                       const T *, int, const T *, int, S, T *, int);                               \
  void cblas_##p##syrk(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int, int, S, const T *, int, S,  \
                       T *, int);                                                                  \
  void cblas_##p##trsm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int,     \
                       int, S, const T *, int, T *, int);
#define STAND_IN_CBLAS_REAL(p, T)                                                                  \
  STAND_IN_CBLAS(p, T, T)                                                                          \
  T cblas_##p##dot(int, const T *, int, const T *, int);                                           \
  T cblas_##p##nrm2(int, const T *, int);                                                          \
  T cblas_##p##asum(int, const T *, int);                                                          \
  void cblas_##p##ger(CBLAS_LAYOUT, int, int, T, const T *, int, const T *, int, T *, int);
#define STAND_IN_CBLAS_COMPLEX(p, real, R)                                                         \
  STAND_IN_CBLAS(p, void, const void *)                                                            \
  void cblas_##p##dotu_sub(int, const void *, int, const void *, int, void *);                     \
  void cblas_##p##dotc_sub(int, const void *, int, const void *, int, void *);                     \
  void cblas_##p##real##scal(int, R, void *, int);                                                 \
  R cblas_##real##p##nrm2(int, const void *, int);                                                 \
  R cblas_##real##p##asum(int, const void *, int);

#ifdef __cplusplus
extern "C" {
#endif
STAND_IN_CBLAS_REAL(s, float)
STAND_IN_CBLAS_REAL(d, double)
STAND_IN_CBLAS_COMPLEX(c, s, float)
STAND_IN_CBLAS_COMPLEX(z, d, double)
#ifdef __cplusplus
}
#endif
