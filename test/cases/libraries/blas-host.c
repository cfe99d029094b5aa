// run: --param m=10 --param n=20 --param k=30 -- -std=c11
// needs: cblas
#include <cblas.h>

double level1(int n, double *x, double *y) {
  // expect: in=320 out=160 flops=40 parallelism=parallel
  cblas_daxpy(n, 2.0, x, 1, y, 1);
  // expect: in=160 out=160 flops=20 parallelism=parallel
  cblas_dscal(n, 0.5, x, 3);
  // expect: in=160 out=160 flops=0 parallelism=parallel
  cblas_dcopy(n, x, 1, y, -1);
  // expect: in=160 out=8 flops=40 parallelism=reduction
  const double norm = cblas_dnrm2(n, x, 1);
  // expect: in=320 out=8 flops=40 parallelism=reduction
  return norm + cblas_ddot(n, x, 1, y, 1);
}

// With a beta of zero, y is not read.
void gemv(int m, int n, const float *a, const float *x, float *y) {
  // expect: in=880 out=40 flops=410 parallelism=parallel
  cblas_sgemv(CblasRowMajor, CblasNoTrans, m, n, 1.0f, a, n, x, 1, 0.0f, y, 1);
  // expect: in=920 out=80 flops=460 parallelism=parallel
  cblas_sgemv(CblasColMajor, CblasTrans, m, n, 1.0f, a, m, x, 1, 1.0f, y, 1);
}

void gemm(int m, int n, int k, const double *a, const double *b, double *c) {
  // expect: in=7200 out=1600 flops=12200 parallelism=parallel
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, m, n, k, 1.0, a, k, b, k, 0.0, c, n);
}

void ger(int m, int n, const double *x, const double *y, double *a) {
  // expect: in=1840 out=1600 parallelism=parallel
  cblas_dger(CblasColMajor, m, n, 1.0, x, 1, y, 1, a, 64);
}

void complex_axpy(int n, const double _Complex *x, double _Complex *y) {
  const double _Complex alpha = 2;
  // expect: in=640 out=320 parallelism=parallel
  cblas_zaxpy(n, &alpha, x, 1, y, 1);
}

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *,
            const int *);

void fortran(int m, int n, int k, const double *a, const double *b, double *c) {
  const double one = 1;
  // expect: in=8800 out=1600 flops=12600 parallelism=parallel
  dgemm_("T", "N", &m, &n, &k, &one, a, &k, b, &k, &one, c, &m);
}
