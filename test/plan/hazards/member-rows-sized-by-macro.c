// tool: rewrite --all
// build: -DWIDTH=30
// launches: 2
#include <stdio.h>
#ifndef WIDTH
#define WIDTH 20
#endif

struct sheet { int rows; double cells[8][WIDTH]; };
static double weights[3][WIDTH];
static double weigh(int row, int column) { return weights[row % 3][column]; }

int main(void) {
  static struct sheet own = {8};
  struct sheet *page = &own;
  for (int j = 0; j < WIDTH; j++)
    weights[1][j] = j;
  for (int i = 0; i < page->rows; i++)
    for (int j = 0; j < WIDTH; j++)
      page->cells[i][j] = i + weigh(i, j);
  printf("%g %g\n", own.cells[1][2], own.cells[7][WIDTH - 1]);
}
