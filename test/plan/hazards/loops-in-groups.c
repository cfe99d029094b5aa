// tool: rewrite --argv '100 400'
// args: 7 9
// launches: 3
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int planes = atoi(argv[1]), n = atoi(argv[2]);
  double *u = calloc(planes * n * n, sizeof *u), *r = calloc(planes * n * n, sizeof *r);
  double *peak = calloc(planes, sizeof *peak), flux, total = 0;
  int i, j, k;
  for (i = 0; i < planes * n * n; i++)
    u[i] = i % 13;
  for (int t = 0; t < 300; t++) {
#pragma omp parallel for private(i, j, flux) reduction(+ : total)
    for (k = 0; k < planes; k++) {
      double *plane = r + k * n * n, sum = 0;
      for (j = 0; j < n; j++)
        for (i = 1; i < n - 1; i++) {
          flux = u[(k * n + j) * n + i + 1] - u[(k * n + j) * n + i - 1];
          plane[j * n + i] = plane[j * n + i] / 2 + flux;
        }
      j = n - 1;
      for (i = 0; i < n; i++)
        plane[j * n + i] += plane[i];
      // This one has a recurrence, and stays with one thread.
      for (i = 1; i < n; i++)
        plane[i] += plane[i - 1] / 4;
      for (i = 0; i < n * n; i++) {
        sum += plane[i];
        total += plane[i] * plane[i];
      }
      if (sum > peak[k])
        peak[k] = sum;
    }
  }
  printf("%g %g %g %g\n", r[n + 1], r[planes * n * n - 2], peak[planes / 2], total);
}
