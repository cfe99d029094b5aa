// run: --param n=10 -- -std=c11 -fopenmp
// What a thread or a task does to its own copy is lost.

void named(double *a) {
  int m = 10;
  #pragma omp parallel firstprivate(m)
  { m = 5; }
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void by_default_in_a_task(double *a) {
  int m = 10;
  #pragma omp task
  { m = 5; }
  #pragma omp taskwait
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void shared_with_a_task(double *a) {
  int m = 10;
  #pragma omp task shared(m)
  { m = 5; }
  #pragma omp taskwait
  // expect: out=40
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void also_lastprivate(double *a) {
  int m = 10;
  #pragma omp parallel sections firstprivate(m) lastprivate(m)
  { m -= 5; }
  // expect: out=40
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void in_a_loop(int n, double *a) {
  int m = 10;
  // expect: in=0 out=80 parallelism=parallel
  #pragma omp parallel for firstprivate(m)
  for (int i = 0; i < n; ++i) {
    m = i;
    a[i] = m;
  }
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}
