// run: --argv 52 --
// The program changes a word of its command line before it parses it.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~96
  for (long i = 0; i < n; i++)
    x[i] += 1;
}

static double X[100000];
int main(int argc, char **argv) {
  argv[1][0] = 49;
  add(atoi(argv[1]), X);
}
