// run: --
// needs: cuda
#include <cublas_v2.h>
void f(cublasHandle_t h, double *x) {
  const double two = 2;
  // expect: in=8000 out=8000
  cublasDscal(h, 1000, &two, x, 1);
}
