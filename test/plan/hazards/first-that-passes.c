// tool: rewrite --all --argv '9 3'
// args: 4000 70
// launches: 3
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]), limit = atoi(argv[2]), at = -1, end = -1, k = 0;
  long *u = malloc(n * sizeof *u);
  for (k = 0; k < n; k++)
    u[k] = k % 100;
#pragma omp parallel for private(k)
  for (int i = 0; i < n; i++) {
    k = 2 * i;
    u[i] += k % 2;
  }
  for (int i = 0; i < n; i++)
    if (u[i] > limit) {
      at = i;
      break;
    }
  // Only its break keeps this one inside the array.
  for (int i = 0; i < 1000000000; i++)
    if (u[i] == 99) {
      end = i;
      break;
    }
  printf("%d %d\n", at, end);
}
