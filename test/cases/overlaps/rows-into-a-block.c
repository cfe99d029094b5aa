// run: --param n=10 --
#include <stdlib.h>

// The rows are the block under another name, so what is written through them is seen later.
double *filled(int n) {
  double *block = malloc(n * n * sizeof *block), **rows = malloc(n * sizeof *rows);
  for (int i = 0; i < n; ++i)
    rows[i] = block + i * n;
  // expect: in=80 out=800
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      rows[i][j] = i + j;
  return block;
}

void both_names(int n, double *block, double **rows) {
  for (int i = 0; i < n; ++i)
    rows[i] = block + i * n;
  // expect: parallelism=serial|unknown
  for (int i = 1; i < n; ++i)
    rows[i][0] = block[(i - 1) * n];
}

void one_row_many_times(int n, double *row, double **rows) {
  for (int i = 0; i < n; ++i)
    rows[i] = row;
  // expect: parallelism=serial|unknown|reduction
  for (int i = 0; i < n; ++i)
    rows[i][0] = rows[i][0] * 2 + 1;
}
