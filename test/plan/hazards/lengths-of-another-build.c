// tool: rewrite --all
// build: -DLARGE -DEXTRA=7*9+1
// launches: 3
#include <stdio.h>
#include <stdlib.h>

#define M 100
#define FEW 10
#define MANY 300
#ifdef LARGE
#define LENGTH (M * 4)
#define COUNT MANY
#else
#define LENGTH (M * 2)
#define COUNT FEW
#endif
#ifndef EXTRA
#define EXTRA (4 * 5)
#endif

int main(void) {
  double *a = calloc(1000, sizeof(double));
  for (int i = 0; i < LENGTH; i++)
    a[i] += 2;
  printf("%g %g\n", a[199], a[399]);
  fputs(getenv("NO_SUCH_VARIABLE") ? "" : "\n", stdout);
  double *b = calloc(1000, sizeof(double)), *c = calloc(1000, sizeof(double));
  for (int i = 0; i < COUNT; i++)
    b[i] += 3;
  for (int i = 0; i < EXTRA; i++)
    c[2 * i] += 5;
  printf("%g %g %g %g\n", b[9], b[299], c[38], c[126]);
}
