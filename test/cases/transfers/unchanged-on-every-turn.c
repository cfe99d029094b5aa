// run: --param n=10 --param steps=6 -- -std=c11 -fopenmp
// Near miss of changed-on-one-turn.c.

void read_on_odd_trips(int n, int steps, const double *x, double *y, double *seen) {
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    // expect-finding: transfer-in-loop
    #pragma omp target map(to: x[0:n])
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
    if (t % 2 == 1)
      seen[t] = x[0];
  }
}
