#include <stdio.h>

void shifted(double *x, const int *shift, int n), scaled(double *x, const int *length, int n);
void restricted(double *x, const int *shift, int n);
long stepped(long *x, const int *step, int n);

int main(void) {
  double x[64] = {0};
  long at[8];
  const int three = 3;
  for (int n = 0; n <= 4; n += 4) {
    const int *table = n ? &three : NULL;
    shifted(x, table, n);
    scaled(x, table, n);
    restricted(x, table, n);
    printf("%ld %g %g\n", stepped(at, table, n), x[5], x[10]);
  }
}
