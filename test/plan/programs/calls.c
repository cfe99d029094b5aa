// Callees in kernels, a struct, variable-length arrays, atomics, and host code between kernels.
#include <stdio.h>
#include <stdlib.h>

struct field {
  int n;
  double *u;
};

static double square(double x) { return x * x; }

static void smooth(struct field *f, double *v) {
  for (int i = 1; i < f->n - 1; ++i)
    v[i] = 0.5 * (f->u[i - 1] + f->u[i + 1]);
  for (int i = 1; i < f->n - 1; ++i)
    f->u[i] = v[i] - 0.01 * square(v[i]);
}

static void reflect(int n, double *u) {
  u[0] = u[1];
  u[n - 1] = u[n - 2];
}

static void transpose(int n, int m, double a[n][m], double b[m][n]) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      b[j][i] = a[i][j];
}

int main(void) {
  int n = 30, m = 7;
  struct field f = {n, malloc(n * sizeof(double))};
  double *v = malloc(n * sizeof(double));
  for (int i = 0; i < n; ++i)
    f.u[i] = i % 4;
  for (int t = 0; t < 5; ++t) {
    smooth(&f, v);
    reflect(n, f.u);
  }

  double a[n][m], b[m][n];
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      a[i][j] = f.u[i] + j;
  transpose(n, m, a, b);

  int bins[80] = {0};
  for (int i = 0; i < n; ++i)
    bins[(int)b[3][i] % 8] += 1;
  for (int i = 0; i < n; ++i)
    printf("%g %g %d\n", f.u[i], b[i % m][i], bins[i % 8]);
  return 0;
}
