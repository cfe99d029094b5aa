// tool: rewrite --all
// args: 30
// launches: 8
#include <stdio.h>
#include <stdlib.h>

#define FOR(i, from, to) for (int i = (from); i < (to); i++)
#define EACH_CELL FOR(i, 0, n) FOR(j, 0, n)
#define PRAGMA(text) _Pragma(#text)
#define OMP(text) PRAGMA(omp text)

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  double *a = calloc(n * n, sizeof(double)), *b = calloc(n * n, sizeof(double)), sum = 0;
  EACH_CELL a[i * n + j] = i + 0.5 * j;
  FOR(t, 0, 4) {
    FOR(i, 1, n - 1) FOR(j, 1, n - 1) {
      b[i * n + j] = 0.25 * (a[i * n + j - 1] + a[i * n + j + 1] + a[i * n + j - n] + a[i * n + j + n]);
    }
    OMP(parallel for)
    FOR(k, 0, n * n) a[k] = b[k];
    if (t % 2)
      FOR(k, 0, n) sum += a[n + k];
    else
      printf("%g\n", a[n + 1]);
  }
  printf("%g\n", sum);
}
