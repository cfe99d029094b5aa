// run: -- -fopenmp -fopenacc
// expect-absent: data-race
#include <omp.h>

void same_thread_has_both(double *a, const double *b, double *c, int n) {
#pragma omp parallel
  {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; ++i)
      a[i] = b[i] * 2;
#pragma omp for schedule(static)
    for (int i = 0; i < n; ++i)
      c[i] = a[i] + 1;
  }
}

static void wait_for_all(void) {
#pragma omp barrier
}

void barrier_in_a_call(double *a, const double *b, double *c, int n) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; ++i)
      a[i] = b[i] * 2;
    wait_for_all();
#pragma omp for
    for (int i = 1; i < n - 1; ++i)
      c[i] = a[i - 1] + a[i + 1];
  }
}

static void two_sweeps(double *a, double *b, double *c, int n) {
#pragma omp for nowait
  for (int i = 1; i < n; ++i)
    a[i] = c[i - 1];
#pragma omp for
  for (int i = 1; i < n; ++i)
    b[i] = c[i];
}

// The second loop of each call ends with a barrier.
void called_twice(double *a, double *b, double *c, int n) {
#pragma omp parallel
  {
    two_sweeps(a, b, c, n);
    two_sweeps(c, a, b, n);
  }
}

void kernels_are_in_order(double *a, double *c, int n) {
#pragma acc kernels copy(a[0 : n], c[0 : n])
  {
#pragma acc loop independent
    for (int i = 0; i < n; ++i)
      a[i] += c[i];
#pragma acc loop independent
    for (int i = 1; i < n - 1; ++i)
      c[i] = a[i - 1] + a[i + 1];
  }
}

static void prefix_sums(double *a, int n) {
#pragma omp for
  for (int i = 1; i < n; ++i)
    a[i] += a[i - 1];
}

void no_team_at_all(double *a, int n) { prefix_sums(a, n); }

static void with_scratch(double *a, int n) {
  double last, row[2];
#pragma omp for
  for (int i = 0; i < n; ++i) {
    row[0] = last = a[i];
    row[1] = 2 * last;
    a[i] = row[0] * row[1];
  }
}

void each_thread_has_its_own(double *a, double *sums, int n) {
#pragma omp parallel
  with_scratch(a, n);
#pragma omp parallel
  {
    double *own = sums + omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < n; ++i)
      *own += a[i];
  }
}
