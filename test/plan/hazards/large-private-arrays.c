// tool: rewrite --all
// args: 70 30
// launches: 5
#include <stdio.h>
#include <stdlib.h>

#define LONG 40000

static void fill(double *row, int count, int seed) {
  for (int k = 0; k < count; k++)
    row[k] = (seed * 7 + k) % 11;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]), m = atoi(argv[2]);
  double *out = calloc(n, sizeof *out), row[LONG], pairs[LONG / 2][2], varying[m];
  for (int i = 0; i < n; i++) {
    fill(row, LONG, i);
    for (int k = 0; k < LONG; k += 100)
      out[i] += row[k] * row[LONG - 1 - k] + sizeof row;
  }
  for (int i = 3; i < n; i++) {
    for (int k = 0; k < LONG / 2; k++)
      pairs[k][0] = i + k, pairs[k][1] = i - k;
    out[i] += pairs[0][0] * pairs[LONG / 2 - 1][1];
  }
  for (int i = 0; i < n; i++) {
    fill(varying, m, i);
    for (int k = 0; k < m; k++)
      out[i] += varying[k] * varying[m - 1 - k];
  }
  for (int i = 0; i < n; i++) {
    double own[5000];
    fill(own, 5000, i);
    out[i] += own[i] - own[4999 - i];
  }
  double *heap = malloc(2 * m * sizeof *heap), *kept = malloc(m * sizeof *kept);
  for (int i = 0; i < n; i++) {
    fill(heap, 2 * m, i);
    out[i] += heap[m] * heap[m - 1];
  }
  // What the last trip leaves is read.
  for (int i = 0; i < n; i++) {
    fill(kept, m, i);
    out[i] += kept[m / 2];
  }
  out[0] += kept[1];
  printf("%.0f %.0f %.0f\n", out[0], out[n / 2], out[n - 1]);
}
