// tool: rewrite --all
// build: -DSIZE=13
// args: 12
// launches: 4
#include <stdio.h>
#include <stdlib.h>

#ifndef SIZE
#define SIZE 8
#endif

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  double(*grid)[SIZE + 1][2] = calloc(SIZE * (SIZE + 1) * 2, sizeof(double));
  int *order = malloc(n * sizeof *order);
  for (int i = 0; i < n; i++)
    order[i] = (i * 5 + 3) % n;
  for (int t = 0; t < 4; t++)
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        grid[order[i]][j][t % 2] += i + j;
  printf("%g %g\n", grid[0][1][0], grid[n - 1][n - 1][1]);
}
