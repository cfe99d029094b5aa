// run: --
// A loop over a linked list reaches the node that holds the size.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}

static double X[100000];
int main(int argc, char **argv) {
  struct N {
    int v;
    struct N *next;
  } c = {10, 0}, b = {1, &c}, a = {2, &b};
  for (struct N *p = &a; p; p = p->next)
    p->v = 50;
  add(c.v, X);
}
