// tool: rewrite --all
// launches: 3
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  int n = 10;
  double *u = calloc(n, sizeof *u);
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++)
      u[i] += i;
    u = realloc(u, 2 * n * sizeof *u);
    memcpy(u + n, u, n * sizeof *u);
    n *= 2;
  }
  printf("%g\n", u[n - 1]);
}
