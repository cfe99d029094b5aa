// tool: rewrite --all
// args: 64 0
// launches: 12
#include <stdio.h>
#include <stdlib.h>

struct options { int level; };
static long calls;
static void trace(int i) { printf("trip %d, call %ld\n", i, ++calls); }

static void relax(int n, double *u, const double *w, const double *other, int verbose,
                  const struct options *with) {
  for (int i = 0; i < n; i++) {
    u[i] += w[i];
    if (verbose && i % 16 == 0)
      printf("%g\n", u[i]);
  }
  for (int i = 0; i < n; i++) {
    if (with->level > 1) trace(i);
    u[i] *= 1.5;
  }
  // The old text reads an array that the kernel does not have, and that another one writes.
  for (int i = 0; i < n; i++)
    if (i % 2)
      u[i] -= 1;
    else if (verbose) {
      printf("%g\n", other[i]);
    }
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  struct options with = {atoi(argv[2])};
  double *u = calloc(n, sizeof *u), *w = calloc(n, sizeof *w), *other = calloc(n, sizeof *other);
  for (int t = 0; t < 4; t++) {
    for (int i = 0; i < n; i++)
      w[i] = other[i] += i + t;
    with.level = t == 2 ? 2 : 0;
    relax(n, u, w, other, t == 1, &with);
  }
  // A trip turns the flag on.
  int loud = argc > 5, *also = &loud;
  for (int i = 0; i < n; i++) {
    if (loud)
      printf("%d\n", i);
    *also |= u[i] > 700;
  }
  printf("%g %g %ld\n", u[1], u[n - 1], calls);
}
