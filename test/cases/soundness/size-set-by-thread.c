// run: --
// A thread sets the size.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
#include <pthread.h>
int g;
void *run(void *p) {
  g = 50;
  return 0;
}
static double X[100000];
int main(int argc, char **argv) {
  pthread_t t;
  g = 10;
  pthread_create(&t, 0, run, 0);
  pthread_join(t, 0);
  add(g, X);
}
