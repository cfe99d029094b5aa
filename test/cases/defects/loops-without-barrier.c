// run: -- -fopenmp -fopenacc
// Each function has one race, which no single loop shows.
#include <omp.h>
#include <stdio.h>

void after_nowait(double *a, const double *b, double *c, int n) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; ++i)
      a[i] = b[i] * 2;
// expect-finding: data-race
#pragma omp for
    for (int i = 1; i < n - 1; ++i)
      c[i] = a[i - 1] + a[i + 1];
  }
}

void between_teams(double *a, double *c, int n) {
#pragma omp target teams map(a[0 : n], c[0 : n])
  {
#pragma omp distribute parallel for
    for (int i = 0; i < n; ++i)
      c[i] += a[i];
#pragma omp distribute parallel for
    // expect-finding: data-race
    for (int i = 0; i < n - 1; ++i)
      a[i] = c[i + 1];
  }
}

void between_gangs(double *a, double *c, int n) {
#pragma acc parallel copy(a[0 : n], c[0 : n])
  {
#pragma acc loop
    for (int i = 0; i < n; ++i)
      a[i] += c[i];
#pragma acc loop
    // expect-finding: data-race
    for (int i = 1; i < n - 1; ++i)
      c[i] = a[i - 1] + a[i + 1];
  }
}

static void prefix_sums(double *a, int n) {
// expect-finding: data-race
#pragma omp for
  for (int i = 1; i < n; ++i)
    a[i] += a[i - 1];
}

static double doubled;
static void squares(double *a, int n) {
// expect-finding: data-race
#pragma omp for
  for (int i = 0; i < n; ++i) {
    doubled = a[i] * 2;
    a[i] = doubled * doubled;
  }
}

void team_in_the_caller(double *a, int n) {
#pragma omp parallel
  {
    prefix_sums(a, n);
    squares(a, n);
  }
}

void number_not_used_by_the_loop(double *a, int n) {
  double t;
#pragma omp parallel
  {
    if (omp_get_thread_num() == 0)
      puts("start");
// expect-finding: data-race
#pragma omp for
    for (int i = 0; i < n; ++i) {
      t = a[i];
      a[i] = t * t;
    }
  }
}
