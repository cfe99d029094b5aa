// run: -- -fopenacc
#include <stdlib.h>
void twice(int n) {
  double *a = calloc(n, sizeof *a);
#pragma acc enter data create(a[0 : n])
#pragma acc exit data delete (a[0 : n])
// expect-finding: unmapped-pointer
#pragma acc parallel loop present(a[0 : n])
  for (int i = 0; i < n; ++i)
    a[i] *= 2;
  free(a);
}
