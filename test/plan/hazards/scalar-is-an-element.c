// tool: rewrite --all
// launches: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void scale(int n, double *x, const double *by) {
  for (int i = 0; i < n; i++)
    x[i] *= *by;
}
int main(void) {
  double *x = malloc(20 * sizeof *x), *y = malloc(20 * sizeof *y);
  for (int t = 0; t < 2; t++) {
    for (int i = 0; i < 20; i++)
      x[i] = y[i] = i + t;
    scale(20, x, &y[3]);
    printf("%g\n", x[5]);
  }
}
