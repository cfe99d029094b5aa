// tool: rewrite --all --argv '9'
// args: 12
// launches: 3
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#define THREADS
#define STEPS
int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  long *u = calloc(n, sizeof *u);
  u[0] = 1;
#ifdef STEPS
  for (int t = 0; t < 3; t++) {
#endif
#ifdef THREADS
    omp_set_num_threads(2);
#pragma omp parallel for
#endif
    for (int i = 1; i < n; i++)
      u[i] += i;
#ifdef STEPS
  }
#endif
  printf("%ld\n", u[5]);
}
