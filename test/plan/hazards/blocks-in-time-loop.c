// tool: rewrite --all
// build: -DN=70
// args: 30
// launches: 18
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef N
#define N 64
#endif

struct Particle {
  float x, v;
};
static double now[N][N], before[N][N];

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  double *a = calloc(n * n, sizeof(double)), *b = malloc(n * n * sizeof(double));
  struct Particle *p = calloc(n, sizeof *p), *old = malloc(n * sizeof *old);
  a[n + 1] = now[2][2] = p[3].v = 1;
  for (int t = 0; t < 3; t++) {
    memset(b, 0, sizeof(double) * n * n);
    for (int i = n; i < n * n - n; i++)
      b[i] += 0.3 * (a[i - 1] + a[i + 1] + a[i + n]);
    memcpy(a + 1, b, (n * n - 1) * sizeof(double));

    memcpy(before, now, sizeof now);
    for (int i = 1; i < N - 1; i++)
      for (int j = 0; j < N; j++)
        now[i][j] = before[i - 1][j] + 0.5 * before[i + 1][j] + j;

    memcpy(old, p, n * sizeof *p);
    for (int i = 1; i < n; i++)
      p[i].x += old[i - 1].v + old[i - 1].x;

    // None of these is a loop over whole elements that trips could share.
    memmove(a + 2, a, n * sizeof(double));
    memset(b, 0xff, n * sizeof(double));
    memcpy(b, a + n, n * sizeof(double) - 4);
    printf("%g %g %g %d\n", a[n + 3], now[N - 2][N - 1], p[5].x, b[n - 1] != b[n - 1]);
  }
}
