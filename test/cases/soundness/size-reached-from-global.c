// run: --
// Code with no body can find the size through a global pointer.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
int *gp;
void ext(void);
static double X[100000];
int main(int argc, char **argv) {
  int n = 10;
  gp = &n;
  ext();
  add(n, X);
}
