// run: --param n=10 --param steps=6 -- -std=c11 -fopenmp
// The host changes x on some turns only. unchanged-on-every-turn.c has the near miss.
// expect-clean

void on_odd_trips(int n, int steps, double *x, double *y) {
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    #pragma omp target map(to: x[0:n])
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
    if (t % 2 == 1)
      x[0] += 1;
  }
}

void on_the_first_of_three_trips(int n, double *x, double *y) {
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < 3; ++t) {
    #pragma omp target map(to: x[0:n])
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
    if (t % 2 == 0)
      x[0] += 1;
  }
}

void on_odd_trips_of_the_loop_around(int n, int steps, double *x, double *y) {
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    for (int s = 0; s < steps; ++s) {
      #pragma omp target map(to: x[0:n])
      for (int i = 0; i < n; ++i)
        y[i] += x[i];
      if (t % 2 == 1)
        x[0] += 1;
    }
    x[1] += 1;
  }
}
