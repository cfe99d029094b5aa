// run: --param n=10 -- -std=c11 -fopenmp
// Without `for` or `distribute`, every thread or team runs the whole loop.

void each_thread(int n, double *a) {
  // expect: in=80 out=80 flops=40
  #pragma omp target parallel num_threads(4) map(a[0:n])
  for (int i = 0; i < n; ++i) {
    #pragma omp atomic
    a[i] += 1;
  }
}

void each_team(int n, double *a) {
  // expect: in=80 out=80 flops=30
  #pragma omp target teams num_teams(3) map(a[0:n])
  #pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    #pragma omp atomic
    a[i] += 1;
  }
}

void one_thread(int n, double *a) {
  // expect: in=80 out=80 flops=10
  #pragma omp target parallel num_threads(4) map(a[0:n])
  #pragma omp master
  for (int i = 0; i < n; ++i) a[i] += 1;
}
