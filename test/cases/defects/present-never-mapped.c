// run: -- -std=c11 -fopenacc
// A `present` clause stops the program unless something has mapped the data.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const int n = 1000;
  double *x = calloc(n, sizeof(double)), *y = calloc(n, sizeof(double));
  const double scale = n;
  double weights[3] = {1, 2, scale};
#pragma acc data copy(y[0:n])
  {
// expect-finding: unmapped-pointer
#pragma acc parallel loop present(x[0:n], y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
// expect-finding: unmapped-pointer
#pragma acc parallel loop default(present)
    for (int i = 0; i < n; ++i)
      y[i] += weights[i % 3];
  }
  printf("%f\n", y[2]);
}
