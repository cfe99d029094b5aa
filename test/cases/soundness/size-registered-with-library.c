// run: --
// A library keeps the address of the size, and writes it in a later call.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
void reg(int *);
void parse(void);
static double X[100000];
int main(int argc, char **argv) {
  int n;
  reg(&n);
  n = 10;
  parse();
  add(n, X);
}
