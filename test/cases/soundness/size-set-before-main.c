// run: --
// A constructor function runs before main.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
int g = 10;
__attribute__((constructor)) static void init(void) { g = 50; }
static double X[100000];
int main(int argc, char **argv) { add(g, X); }
