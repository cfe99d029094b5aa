// run: --param n=100 -- -std=c++17
// expect-clean
#include <oneapi/mkl.hpp>

// expect-function: axpy declared_in=1600 declared_out=800
void axpy(sycl::queue &q, int n, const double *x, double *y) {
  double *dx = sycl::malloc_device<double>(n, q), *dy = sycl::malloc_device<double>(n, q);
  q.memcpy(dx, x, n * sizeof(double));
  q.memcpy(dy, y, n * sizeof(double)).wait();
  // expect: in=1600 out=800 flops=200 parallelism=parallel
  oneapi::mkl::blas::axpy(q, n, 2.0, dx, 1, dy, 1).wait();
  q.memcpy(y, dy, n * sizeof(double)).wait();
}
