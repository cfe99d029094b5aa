// tool: rewrite --all
// args: 1000
// launches: 7
#include <stdio.h>
#include <stdlib.h>

static long seen[16];
static void count(double *bins, int value) { bins[value % 10] += value; }

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  int *values = malloc(n * sizeof *values);
  double bins[10] = {1, 2, 3}, norms[8] = {5, 5, 5, 5, 5, 5, 5, 5};
  for (int i = 0; i < n; i++)
    values[i] = i * i % 97;
  for (int t = 0; t < 2; t++) {
    for (int i = 0; i < n; i++)
      count(bins, values[i] + t);
    for (int i = 0; i < n; i++)
      seen[values[i] % 16]++;
    // Only a part of the array is added to.
    for (int i = 0; i < n; i++)
      for (int m = 2; m < 5; m++)
        norms[m] -= values[i] * m;
    printf("%g %g %ld %g %g %g\n", bins[0], bins[9], seen[1], norms[0], norms[3], norms[7]);
    bins[0] = norms[7] = t;
  }
}
