// Buffers that are swapped, a convergence test, and a loop that already uses the host's threads.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define N 24

int main(void) {
  double *a = malloc(N * N * sizeof(double));
  double *b = malloc(N * N * sizeof(double));
  int i, j;
  for (i = 0; i < N * N; ++i)
    a[i] = b[i] = i % 7;
  for (int t = 0; t < 9; ++t) {
    double error = 0;
#pragma omp parallel for private(j) reduction(max : error)
    for (i = 1; i < N - 1; ++i)
      for (j = 1; j < N - 1; ++j) {
        b[i * N + j] = 0.25 * (a[i * N + j - 1] + a[i * N + j + 1] + a[(i - 1) * N + j] + a[(i + 1) * N + j]);
        error = fmax(error, fabs(b[i * N + j] - a[i * N + j]));
      }
    double *old = a;
    a = b;
    b = old;
    printf("%g\n", error);
  }
  for (i = 0; i < N * N; i += 5)
    printf("%g\n", a[i]);
  return 0;
}
