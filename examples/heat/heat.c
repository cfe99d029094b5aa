#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void relax(int n, int steps, double *u, double *next) {
  for (int t = 0; t < steps; ++t) {
    double change = 0;
    for (int i = 1; i < n - 1; ++i) {
      next[i] = 0.5 * u[i] + 0.25 * (u[i - 1] + u[i + 1]);
      change = fmax(change, fabs(next[i] - u[i]));
    }
    for (int i = 1; i < n - 1; ++i)
      u[i] = next[i];
    if (t % 100 == 0)
      printf("step %d: change %g, u[1] = %g\n", t, change, u[1]);
  }
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 1;
  int n = atoi(argv[1]), steps = atoi(argv[2]);
  double *u = calloc(n, sizeof(double));
  double *next = calloc(n, sizeof(double));
  u[0] = 100;
  relax(n, steps, u, next);
  printf("u[10] = %g\n", u[10]);
  free(u);
  free(next);
}
