// tool: rewrite --all
// launches: 4
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  int *rows[4], length[4];
  for (int r = 0; r < 4; r++)
    rows[3 - r] = calloc(length[3 - r] = 13 - r, sizeof(int));
  for (int r = 0; r < 4; r++) {
    int n = length[r];
    for (int i = 0; i < n; i++)
      rows[r][i] += i * r;
  }
  printf("%d %d\n", rows[1][10], rows[3][12]);
}
