// tool: rewrite --all --argv '64 9'
// args: 500 41
// launches: 41
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]), steps = atoi(argv[2]);
  long *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), sum = 0;
#pragma omp parallel num_threads(2)
  {
    long *from = a, *to = b;
#pragma omp master
    printf("%d threads\n", omp_get_num_threads());
    for (int step = 0; step < steps; ++step) {
#pragma omp for
      for (int i = 0; i < n; ++i)
        to[i] = (from[i] * 3 + i) % 1009;
      long *other = from;
      from = to;
      to = other;
    }
  }
  for (int i = 0; i < n; ++i)
    sum += b[i] * (i % 7);
  printf("%ld\n", sum);
}
