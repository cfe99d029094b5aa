// tool: rewrite --all
// launches: 8
#include <stdio.h>
#include <stdlib.h>

static void step(int n, double *u, double *v) {
#ifdef ON_DEVICE
#pragma omp target teams distribute parallel for
#else
#pragma omp parallel for
#endif
  for (int i = 1; i < n - 1; i++)
    v[i] = u[i - 1] + u[i + 1];
#ifdef ON_DEVICE
#pragma omp target teams distribute parallel for collapse(2)
#endif
  for (int half = 0; half < 2; half++) {
#ifndef ON_DEVICE
#pragma omp parallel for
#endif
    for (int i = 0; i < n / 2; i++)
      u[half * (n / 2) + i] += v[half * (n / 2) + i];
  }
}

int main(void) {
  const int n = 100;
  double *u = calloc(n, sizeof *u), *v = calloc(n, sizeof *v), sum = 0;
  for (int i = 0; i < n; i++)
    u[i] = i;
#ifdef ON_DEVICE
#pragma omp target enter data map(to : u[0 : n], v[0 : n])
#endif
  for (int t = 0; t < 4; t++)
    step(n, u, v);
#ifdef ON_DEVICE
#pragma omp target exit data map(from : u[0 : n], v[0 : n])
#endif
  for (int i = 0; i < n; i++)
    sum += u[i];
  printf("%g\n", sum);
}
