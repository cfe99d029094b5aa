#include <stdio.h>
void lift(int n, double *x);
int main(void) {
  double x[50] = {0};
#pragma omp parallel
  lift(50, x);
  printf("%g %g\n", x[3], x[49]);
}
