// run: --
// The address of the size is a variadic argument.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
#include <stdarg.h>
void set(int c, ...) {
  va_list a;
  va_start(a, c);
  *va_arg(a, int *) = 50;
  va_end(a);
}
static double X[100000];
int main(int argc, char **argv) {
  int n = 10;
  set(1, &n);
  add(n, X);
}
