// tool: rewrite --all --argv '9'
// args: 12
// launches: 1
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
static void add(int n, long *u) {
  int thread = omp_get_thread_num();
  if (n > 1 && thread == 0)
    puts("adding");
#pragma omp for
  for (int i = 0; i < n; i++)
    u[i] += i;
}
static void scale(int n, long *u) {
  if (omp_get_thread_num() == 0)
    u[0] = 7;
  else
    puts("a second thread");
#pragma omp for
  for (int i = 1; i < n; i++)
    u[i] *= 3;
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  long *u = calloc(n, sizeof *u);
#pragma omp parallel
  add(n, u);
#pragma omp parallel
  scale(n, u);
  printf("%ld %ld\n", u[0], u[5]);
}
