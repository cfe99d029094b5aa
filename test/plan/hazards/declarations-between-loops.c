// tool: rewrite --all
// args: 12 9
// launches: 4
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int n = atoi(argv[1]), m = atoi(argv[2]);
  double *a = calloc(n * m, sizeof *a);
  for (int k = 0; k < n; k++) {
    double line[8], scale; // For one column.
    const int row = k * m;
    for (int j = 0; j < m; j++) {
      scale = k + 2 * j;
      for (int i = 0; i < 8; i++)
        line[i] = scale * i;
      a[row + j] = line[j % 8] + line[7];
    }
  }
  // Each trip of the inner loop needs what the one before left.
  for (int k = 0; k < n; k++) {
    double last[2];
    for (int j = 0; j < m; j++) {
      if (j > 0)
        a[k * m + j] += last[0];
      last[0] = a[k * m + j];
    }
  }
  // The inner counter hides the name that the declaration uses.
  for (int j = 0; j < n; j++) {
    const int row = j * m;
    for (int j = 0; j < m; j++) {
      a[row + j] += j;
    }
  }
  for (int k = 0; k < n; k++) {
    int next = k * m;
    for (int j = 0; j < m; j++) {
      a[next++] *= 2;
    }
  }
  double sum = 0;
  for (int i = 0; i < n * m; i++)
    sum = sum / 2 + a[i];
  printf("%g\n", sum);
}
