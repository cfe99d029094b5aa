// Stand-in for oneMKL.

#pragma once

#include <cblas.h>

#define MKL_INT int
#define MKL_INT64 long long
typedef struct {
  float real, imag;
} MKL_Complex8;
typedef struct {
  double real, imag;
} MKL_Complex16;

#define STAND_IN_FORTRAN_BLAS(p, T)                                                                \
  void p##axpy(const int *, const T *, const T *, const int *, T *, const int *);                  \
  void p##scal(const int *, const T *, T *, const int *);                                          \
  void p##copy(const int *, const T *, const int *, T *, const int *);                             \
  T p##dot(const int *, const T *, const int *, const T *, const int *);                           \
  T p##nrm2(const int *, const T *, const int *);                                                  \
  void p##gemv(const char *, const int *, const int *, const T *, const T *, const int *,          \
               const T *, const int *, const T *, T *, const int *);                               \
  void p##gemm(const char *, const char *, const int *, const int *, const int *, const T *,       \
               const T *, const int *, const T *, const int *, const T *, T *, const int *);

#ifdef __cplusplus
extern "C" {
#endif
STAND_IN_FORTRAN_BLAS(s, float)
STAND_IN_FORTRAN_BLAS(d, double)
void *mkl_malloc(size_t, int);
void mkl_free(void *);
double dsecnd(void);
void mkl_set_num_threads(int);
int mkl_get_max_threads(void);
#ifdef __cplusplus
}
#endif
