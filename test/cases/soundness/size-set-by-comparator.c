// run: --
// qsort calls the comparator, which sets the size.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
static int n;
static int cmp(const void *a, const void *b) {
  n = 50;
  return 0;
}
static double X[100000];
int main(int argc, char **argv) {
  n = 10;
  int k[2] = {2, 1};
  qsort(k, 2, 4, cmp);
  add(n, X);
}
