// tool: rewrite --all --argv '1000 1 5000'
// args: 300 0 10
// launches: 80
#include <stdio.h>
#include <stdlib.h>

static void step(int n, double *a, double *b, double *c, const int *at, int damps, double floor) {
  double t, sum = 0;
  for (int i = 0; i < n; i++) {
    const double half = c[at[i]] / 2; // The same name again below.
    a[i] += half;
  }
  // This one needs only its own trip of the first.
  for (int i = 0; i < n; i++) {
    const double half = a[i] / 2;
    t = half + 1;
    b[i] = t * t / (1 + t);
  }
  if (damps && // A comment in the test.
      floor > 0.0) {
    /* Only sometimes. */
    for (int i = 0; i < n; i++)
      b[i] *= floor;
  }
  // These need another trip's element, or overwrite what another still reads.
  for (int i = 0; i < n; i++)
    c[i] = b[n - 1 - i] - a[i];
  for (int i = 0; i < n; i++)
    a[i] = c[at[i]];
  for (int i = 0; i < n; i++) {
    if (i % 3)
      continue;
    b[i] = 1;
  }
  for (int i = 0; i < n; i++)
    sum += b[i] += 1;
  for (int i = 0; i < n; i++)
    b[i] /= sum;
  for (int i = 0; i < n - 1; i++)
    b[i] += 2;
}

static void sweep(int n, double *u, double *v) {
  for (int j = 0; j < 10; j++)
    for (int i = 0; i < n / 10; i++)
      u[j * (n / 10) + i] = u[j * (n / 10) + i] / 2 + j;
  for (int j = 0; j < 10; j++)
    for (int i = 0; i < n / 10; i++)
      v[j * (n / 10) + i] += u[j * (n / 10) + i];
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  double *a = calloc(n + 1, sizeof *a), *b = calloc(n, sizeof *b), *c = calloc(n, sizeof *c);
  int *at = malloc(n * sizeof *at);
  for (int i = 0; i < n; i++)
    at[i] = (7 * i + 1) % n;
  for (int t = 0; t < atoi(argv[3]); t++) {
    step(n, a, b, c, at, atoi(argv[2]) || t % 2, 0.5);
    sweep(n, a, c);
  }
  printf("%g %g %g %g\n", a[1], b[n / 2], c[n - 1], c[3]);
}
