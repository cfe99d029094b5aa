// tool: rewrite --all
// launches: 2
// One call gives the outer loop a single trip, and the other makes it a kernel.
#include <stdio.h>

static long total(int rows, long a[][8]) {
  long sum = 0;
  for (int i = 0; i < rows; ++i) {
    long row = 0;
    for (int j = 0; j < 8; ++j)
      row = row * 3 + a[i][j] + j;
    sum += row;
  }
  return sum;
}

int main(void) {
  static long a[20][8];
  printf("%ld\n", total(1, a));
  printf("%ld\n", total(20, a));
}
