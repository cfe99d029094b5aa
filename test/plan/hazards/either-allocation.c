// tool: rewrite --all --argv 40
// args: 40 longer
// launches: 6
#include <stdio.h>
#include <stdlib.h>

static double *longer(int *n) {
  *n += 17;
  double *a = calloc(*n, sizeof(double));
  a[*n - 1] = 9;
  return a;
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  double *a, *spare = calloc(n, sizeof(double));
  if (argc > 2)
    a = longer(&n);
  else
    a = calloc(n, sizeof(double));
  // The other array exists in either case, so no one clause holds both.
  double *b = argc > 2 ? calloc(n, sizeof(double)) : spare;
  int *from = malloc(n * sizeof(int));
  for (int i = 0; i < n; i++)
    from[i] = n - 1 - i;
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++)
      b[i] += a[from[i]] + 1;
    for (int i = 0; i < n; i++)
      a[i] = 0.5 * b[from[i]];
    spare[1] += 1;
  }
  printf("%g %g %g\n", a[n - 1], b[0], spare[1]);
}
