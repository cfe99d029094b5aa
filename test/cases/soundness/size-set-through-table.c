// run: --
// Every entry of the table points to the record that holds the size.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}

static double X[100000];
int main(int argc, char **argv) {
  struct P {
    int n;
  } p = {10};
  struct P *t[30];
  for (int i = 0; i < 30; i++)
    t[i] = &p;
  t[argc]->n = 50;
  add(p.n, X);
}
