// tool: rewrite --all
// args: 17
// launches: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int n = 40, bad = atoi(argv[1]);
  double *v = malloc(n * sizeof *v);
  for (int i = 0; i < n; i++)
    v[i] = i >= bad ? -1 : 1;
  for (int i = 0; i < n; i++) {
    if (v[i] <= 0) {
      printf("volume %d is negative\n", i);
      exit(3);
    }
    v[i] = 1 / v[i];
  }
  printf("%g\n", v[0]);
}
