// tool: rewrite --all
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void level(int n, double *u) {
  for (int i = 0; i < n; i++)
    u[i] += 1;
  if (n > 2)
    level(n / 2, u + 1);
  u[0] += u[1];
  for (int i = 0; i < n; i++)
    u[i] *= 2;
}
int main(void) {
  double *u = calloc(32, sizeof *u);
  for (int i = 0; i < 32; i++)
    u[i] = i;
  level(32, u);
  printf("%g %g\n", u[0], u[3]);
}
