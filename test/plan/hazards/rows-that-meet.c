// Tables whose rows overlap, change or are reached under another name.
// tool: rewrite --all
// args: 8 6
#include <stdio.h>
#include <stdlib.h>
static void show(long **a, int n, int m) {
  long h = 0;
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j) h = (h * 31 + a[i][j]) % 1000003;
  printf("%ld\n", h);
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), m = atoi(argv[2]);
  long **same = malloc(n * sizeof *same), *one = calloc(m, sizeof(long));
  for (int i = 0; i < n; i++) same[i] = one;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) same[i][j] = same[i][j] * 2 + i;
  show(same, n, m);

  long **flat = malloc(n * sizeof *flat), **view = malloc(n * sizeof *view);
  long *block = calloc(n * m, sizeof(long));
  for (int i = 0; i < n; i++) flat[i] = block + i * m;
  for (int i = 0; i < n; i++) view[i] = block + i * m;
  for (int t = 0; t < 2; t++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) flat[i][j] += i + j;
    block[m + 1] += 3;
    for (int i = 0; i < n - 1; i++)
      for (int j = 0; j < m; j++) flat[i][j + m] += flat[i][j];
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) view[i][j] += flat[i - 1][j];
    for (int k = 0; k < n * m; k++) flat[0][k] %= 1009;
  }
  show(flat, n, m);

  long **turned = malloc(n * sizeof *turned);
  for (int i = 0; i < n; i++) turned[i] = calloc(m, sizeof(long));
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) turned[i][j] += i * t + j;
    long *first = turned[0];
    turned[0] = turned[t + 1];
    turned[t + 1] = first;
  }
  show(turned, n, m);

  long **ragged = malloc(n * sizeof *ragged);
  for (int i = 0; i < n; i++) ragged[i] = calloc(i + 1, sizeof(long));
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) ragged[i][j] = i + j;
  show(ragged, n, 1);
}
