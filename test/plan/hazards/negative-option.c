// tool: rewrite --all --argv '9 1'
// args: 9 -1
// launches: 3
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]), mode = atoi(argv[2]);
  double *u = calloc(n, sizeof *u);
  for (int t = 0; t < 3; t++) {
    if (mode < 0)
      u[1] += 100;
    for (int i = 0; i < n; i++)
      u[i] += i;
  }
  printf("%g\n", u[1]);
}
