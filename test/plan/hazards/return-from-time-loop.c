// tool: rewrite --all
// launches: 3
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int solve(int n, double *u) {
  for (int t = 0; t < 100; t++) {
    double top = 0;
    for (int i = 0; i < n; i++) {
      u[i] += i;
      top = u[i] > top ? u[i] : top;
    }
    if (top > 3 * n)
      return t;
  }
  return -1;
}
int main(void) {
  double *u = calloc(40, sizeof *u);
  int t = solve(40, u);
  printf("%d %g\n", t, u[9]);
}
