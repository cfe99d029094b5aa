// run: --param n=100 -- -std=c11 -fopenmp
// Near misses of taking-turns.c.

double odd_steps(int n, double *now, double *next) {
  // expect-finding: missing-copy-out
  #pragma omp target data map(tofrom: now[0:n]) map(alloc: next[0:n])
  for (int t = 0; t < 5; ++t) {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      next[i] = now[i] / 2;
    double *old = now;
    now = next;
    next = old;
  }
  return now[0];
}

void border_never_sent(int n, double *now, double *next) {
  // expect-finding: missing-copy-in
  #pragma omp target data map(tofrom: now[0:n]) map(alloc: next[0:n])
  for (int t = 0; t < 6; ++t) {
    #pragma omp target
    for (int i = 1; i < n - 1; ++i)
      next[i] = now[i - 1] + now[i + 1];
    double *old = now;
    now = next;
    next = old;
  }
}
