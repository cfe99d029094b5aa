#include <stdio.h>

void shifted(int n, int parts, double *x), wrapped(int n, int period, double *x), binned(int n, int width, double *x);

int main(void) {
  double x[16] = {0};
  for (int divisor = 0; divisor <= 2; divisor += 2) {
    shifted(4 * divisor, divisor, x);
    wrapped(8, divisor, x);
    binned(8, divisor, x);
  }
  printf("%g %g\n", x[2], x[5]);
}
