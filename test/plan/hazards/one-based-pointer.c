// tool: rewrite --all
// launches: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  int n = 20;
  double *block = calloc(n + 2, sizeof *block), *v = block + 1;
  for (int t = 0; t < 2; t++) {
    for (int i = -1; i <= n; i++)
      v[i] += i;
    v[-1] = v[n];
  }
  printf("%g %g\n", block[0], block[n]);
}
