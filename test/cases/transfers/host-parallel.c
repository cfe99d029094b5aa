// run: --param n=100 -- -std=c11 -fopenmp
// Loops that already run on the host's threads are candidates, and their clauses are evidence.
// expect-clean

void scatter(int n, const int *to, const double *x, double *y) {
  // expect: in=1200 declared_in=0 parallelism=parallel
  #pragma omp parallel for
  for (int i = 0; i < n; ++i)
    y[to[i]] = x[i];
}

double sum(int n, const double *x) {
  double total = 0, square;
  #pragma omp parallel private(square)
  {
    // expect: in=800 out=8 flops=200 parallelism=reduction
    #pragma omp for reduction(+: total)
    for (int i = 0; i < n; ++i) {
      square = x[i] * x[i];
      total += square;
    }
  }
  return total;
}

void count(int n, const unsigned char *x, int *bins) {
  // expect: parallelism=parallel|reduction
  #pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    #pragma omp atomic
    bins[x[i]] += 1;
  }
}

void lanes(int n, double *x) {
  // expect: in=800 out=800 parallelism=parallel
  #pragma omp simd
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
  // expect: parallelism=serial
  #pragma omp simd safelen(4)
  for (int i = 4; i < n; ++i)
    x[i] = x[i - 4];
}
