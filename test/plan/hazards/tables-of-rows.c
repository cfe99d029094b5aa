// Rows of their own, rows of one block, and a time loop over both.
// tool: rewrite --all
// args: 9 7 3
// launches: 8
#include <stdio.h>
#include <stdlib.h>
static double **rows(int n, int m) {
  double **a = malloc(n * sizeof(double *));
  if (!a) { perror("rows"); exit(1); }
  for (int i = 0; i < n; i++) {
    a[i] = calloc(m, sizeof(double));
    if (!a[i]) { perror("rows"); exit(1); }
  }
  return a;
}
static double **block(int n, int m) {
  double **a = malloc(n * sizeof(double *));
  a[0] = calloc((size_t)n * m, sizeof(double));
  for (int i = 1; i < n; i++) a[i] = a[i - 1] + m;
  return a;
}
static double **block2(int n, int m) {
  double **a = malloc(n * sizeof(double *));
  double *d = calloc((size_t)n * m, sizeof(double));
  for (int i = 0; i < n; i++) a[i] = &d[i * m];
  return a;
}
static void relax(int n, int m, double **to, double **from, double **f) {
  int i, j;
  for (i = 1; i < n - 1; i++)
    for (j = 1; j < m - 1; j++)
      to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) + f[i][j];
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), m = atoi(argv[2]), steps = atoi(argv[3]);
  double **u = rows(n, m), **v = rows(n, m), **f = block(n, m), **g = block2(n, m);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) { f[i][j] = i % 3 + j; g[i][j] = i - j; }
  for (int t = 0; t < steps; t++) {
    relax(n, m, v, u, f);
    relax(n, m, u, v, g);
  }
  double s = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) s += u[i][j];
  printf("%f %f\n", s, v[n / 2][m / 2]);
  for (int i = 0; i < n; i++) { free(u[i]); free(v[i]); }
  free(u); free(v); free(f[0]); free(f);
}
