// run: --param n=1000 --param steps=10 --param mode=0 -- -std=c11 -fopenmp
// The near misses of waste.c.
// expect-clean
#include <omp.h>
#include <stdlib.h>

void overwritten_by_first_kernel(int n, int mode, double *y) {
  #pragma omp target data map(tofrom: y[0:n])
  {
    if (mode == 0) {
      #pragma omp target
      for (int i = 0; i < n; ++i)
        y[i] = i;
    }
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] *= 2;
  }
}

// With another mode than the one given, the old values are read.
void both_arms_write(int n, int mode, double *y) {
  #pragma omp target map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    if (mode == 0)
      y[i] = 1;
    else
      y[i] += 1;
}

// Left for whoever is called next.
void never_touched(int n, const double *x) {
  #pragma omp target enter data map(to: x[0:n])
}

void elsewhere(double *x);
void fetched_unchanged(int n, double *x) {
  #pragma omp target enter data map(to: x[0:n])
  elsewhere(x);
  #pragma omp target exit data map(from: x[0:n])
}

void half_used(int n, double *x) {
  #pragma omp target data map(tofrom: x[0:2 * n])
  {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      x[i] += 1;
    #pragma omp target
    for (int i = n; i < 2 * n; i += 10)
      x[i] += 1;
  }
}

double gathered(int n, const int *at, const double *x) {
  double sum = 0;
  #pragma omp target teams distribute reduction(+: sum) map(to: at[0:10], x[0:n])
  for (int i = 0; i < 10; ++i)
    sum += x[at[i]];
  return sum;
}

// The kernel spoils its input, so each trip needs it afresh.
void updated_every_trip(int n, int steps, double *x, double *y) {
  #pragma omp target data map(alloc: x[0:n]) map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    #pragma omp target update to(x[0:n])
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += x[i] *= t;
  }
}

static void step(int n, const double *x, double *y) {
  #pragma omp target map(to: x[0:n]) map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] += x[i];
}
void loop_in_caller(int n, int steps, double *x, double *y) {
  for (int t = 0; t < steps; ++t) {
    step(n, x, y);
    if (t % 5 == 0)
      x[0] = y[0];
  }
}

void tile_after_tile(int n, int steps, const double *x, double *y) {
  for (int t = 0; t < steps; ++t) {
    #pragma omp target map(to: x[t * n:n]) map(tofrom: y[t * n:n])
    for (int i = t * n; i < t * n + n; ++i)
      y[i] += x[i];
  }
}

void swapped(int n, int steps, double *now, double *next) {
  for (int t = 0; t < steps; ++t) {
    #pragma omp target map(to: now[0:n]) map(from: next[0:n])
    for (int i = 0; i < n; ++i)
      next[i] = now[i] / 2;
    next[0] = 1;
    double *old = now;
    now = next;
    next = old;
  }
}

// One staging buffer serves two arrays.
void copy_calls(int n, double *y) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *d_x = omp_target_alloc(8 * n, device), *d_y = omp_target_alloc(8 * n, device);
  omp_target_memcpy(d_x, y, 8 * n, 0, 0, device, host);
  for (int i = 0; i < n; ++i)
    y[i] = i;
  omp_target_memcpy(d_y, y, 8 * n, 0, 0, device, host);
  #pragma omp target is_device_ptr(d_x, d_y)
  for (int i = 0; i < n; ++i)
    d_y[i] += d_x[i];
  omp_target_memcpy(y, d_y, 8 * n, 0, 0, host, device);
  omp_target_free(d_x, device);
  omp_target_free(d_y, device);
}
