// run: --
// needs: cuda
#include <cufft.h>
void f(cufftComplex *a, cufftComplex *b, double *r, cufftDoubleComplex *s) {
  cufftHandle lines, plane;
  cufftPlan1d(&lines, 1024, CUFFT_C2C, 4);
  // 5 n log2 n operations for each line.
  // expect: in=32768 out=32768 flops=204800
  cufftExecC2C(lines, a, b, CUFFT_FORWARD);
  cufftPlan2d(&plane, 16, 32, CUFFT_D2Z);
  // Half of the spectrum is kept: 16 rows of 17.
  // expect: in=4096 out=4352
  cufftExecD2Z(plane, r, s);
}
