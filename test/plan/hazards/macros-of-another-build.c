// tool: rewrite --all
// build: -DBY_COLUMN -DEXTRA=(7*9)
// args: 40 6
#include <stdio.h>
#include <stdlib.h>

#define M 100
#define FEW 10
#define MANY 300
#ifdef BY_COLUMN
#define INDEX(i, j) ((j) * n + (i))
#define LENGTH (M * 4)
#define COUNT MANY
#else
#define INDEX(i, j) ((i) * m + (j))
#define LENGTH (M * 2)
#define COUNT FEW
#endif
#ifndef EXTRA
#define EXTRA (4 * 5)
#endif

static void upper_half(int n, int m, double *a) {
  for (int i = 0; i < n / 2; i++)
    for (int j = 0; j < m; j++)
      a[INDEX(i, j)] += i + 1;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]), m = atoi(argv[2]);
  double *a = calloc(1000, sizeof(double));
  upper_half(n, m, a);
  for (int i = 0; i < LENGTH; i++)
    a[i] += 2;
  for (int i = 0; i < 1000; i += 19)
    printf("%g\n", a[i]);
}
