// Three levels, swapped grids that the host prints, and a row that it changes between kernels.
// tool: rewrite --all
// args: 5 4
// launches: 9
#include <stdio.h>
#include <stdlib.h>
struct field { int n, m; long **now, **next; };
static long **grid(int n, int m) {
  long **a = calloc(n, sizeof(long *));
  for (int i = 0; i < n; i++) {
    long *row = malloc(m * sizeof(long));
    for (int j = 0; j < m; j++) row[j] = i + j;
    a[i] = row;
  }
  return a;
}
static void step(struct field *f) {
  for (int i = 0; i < f->n; i++) {
    const long *above = f->now[(i + 1) % f->n];
    for (int j = 0; j < f->m; j++) f->next[i][j] = (above[j] + 3 * f->now[i][j]) % 1009;
  }
}
int main(int argc, char **argv) {
  const int n = atoi(argv[1]), m = atoi(argv[2]);
  struct field f = {n, m, grid(n, m), grid(n, m)};
  long ***cube = malloc(n * sizeof(long **));
  for (int i = 0; i < n; i++) {
    cube[i] = malloc(m * sizeof(long *));
    for (int j = 0; j < m; j++) cube[i][j] = calloc(3, sizeof(long));
  }
  for (int t = 0; t < 4; t++) {
    step(&f);
    long **old = f.now;
    f.now = f.next;
    f.next = old;
    if (t % 2) printf("%ld\n", f.now[1][2]);
    f.now[0][1] += t;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++)
        for (int k = 0; k < 3; k++) cube[i][j][k] += f.now[i][j] * k;
    if (t == 2 && argc > 5) return 1;
  }
  printf("%ld %ld\n", cube[1][2][2], f.now[n - 1][m - 1]);
}
