// run: --param dims[0]=3 --param dims[1]=5 --param grid.n[1]=7 --param levels[1].n=11
// Each element that input or a branch sets is a size with a name of its own.
#include <stdio.h>

int dims[2];
struct { double width; int n[2]; } grid;
struct { double width; int n; } levels[2];
double u[1000], v[1000], w[1000];

int main(void) {
  if (scanf("%d %d", &dims[0], &dims[1]) != 2)
    dims[0] = dims[1] = 12;
  scanf("%d %d %d", &grid.n[0], &grid.n[1], &levels[1].n);
  // expect: out=120
  for (int i = 0; i < dims[0]; ++i)
    for (int j = 0; j < dims[1]; ++j)
      u[i * dims[1] + j] = 1;
  // expect: out=56
  for (int i = 0; i < grid.n[1]; ++i)
    v[i] = 1;
  // expect: out=88
  for (int i = 0; i < levels[1].n; ++i)
    w[i] = 1;
}
