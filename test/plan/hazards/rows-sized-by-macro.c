// tool: rewrite --all
// build: -DN=300
// launches: 6
#include <stdio.h>
#include <stdlib.h>
#ifndef N
#define N 30
#endif
static void smooth(int n, double a[N][N], double b[N][N]) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      b[i][j] = 1 + (a[i - 1][j] + a[i + 1][j] + a[i][j + 1]) / 3;
}
int main(void) {
  int n = N;
  double (*a)[N][N] = calloc(N * N, sizeof(double)), (*b)[N][N] = calloc(N * N, sizeof(double));
  for (int t = 0; t < 3; t++) {
    smooth(n, *a, *b);
    smooth(n, *b, *a);
  }
  printf("%g %g\n", (*a)[1][1], (*a)[N - 2][N - 2]);
}
