// run: --param n=1000 --param steps=10 -- -std=c11 -fopenmp
// Each function has its harmless twin, of the same name, in waste-twins.c.
#include <omp.h>
#include <stdlib.h>

void overwritten_by_first_kernel(int n, double *y) {
  // expect-finding: unneeded-copy-in
  #pragma omp target data map(tofrom: y[0:n])
  {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] = i;
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] *= 2;
  }
}

void both_arms_write(int n, const double *x, double *y) {
  // expect-finding: unneeded-copy-in
  #pragma omp target map(to: x[0:n]) map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    if (x[i] > 0)
      y[i] = 1;
    else
      y[i] = 0;
}

void never_touched(int n, const double *x, double *y) {
  // expect-finding: unneeded-copy-in
  #pragma omp target map(to: x[0:n]) map(from: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = i;
}

void fetched_unchanged(int n, double *x, double *y) {
  #pragma omp target enter data map(to: x[0:n])
  #pragma omp target map(from: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = x[i];
  // expect-finding: unneeded-copy-out
  #pragma omp target exit data map(from: x[0:n])
}

void half_used(int n, double *x) {
  // expect-finding: oversized-section
  #pragma omp target data map(tofrom: x[0:2 * n])
  {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      x[i] += 1;
  }
}

double bytes_for_elements(int n) {
  double *x = calloc(n, sizeof(double)), sum = 0;
  // expect-finding: oversized-section
  #pragma omp target teams distribute reduction(+: sum) map(to: x[0:n + 1])
  for (int i = 0; i < n; ++i)
    sum += x[i];
  free(x);
  return sum;
}

void updated_every_trip(int n, int steps, double *x, double *y) {
  #pragma omp target data map(alloc: x[0:n]) map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    // expect-finding: transfer-in-loop
    #pragma omp target update to(x[0:n])
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
  }
}

static void step(int n, const double *x, double *y) {
  // expect-finding: transfer-in-loop round-trip
  #pragma omp target map(to: x[0:n]) map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] += x[i];
}
// expect-function: loop_in_caller in=16000 out=8000 declared_in=160000 declared_out=80000
void loop_in_caller(int n, int steps, const double *x, double *y) {
  for (int t = 0; t < steps; ++t)
    step(n, x, y);
}

void until_converged(int n, const double *x, double *y) {
  double change = 1;
  while (change > 1e-6) {
    change = 0;
    // expect-finding: transfer-in-loop round-trip
    #pragma omp target teams distribute reduction(+: change) map(to: x[0:n]) map(y[0:n])
    for (int i = 0; i < n; ++i) {
      y[i] *= x[i];
      change += y[i];
    }
  }
}

void swapped(int n, int steps, double *now, double *next) {
  for (int t = 0; t < steps; ++t) {
    // expect-finding: round-trip
    #pragma omp target map(to: now[0:n]) map(from: next[0:n])
    for (int i = 0; i < n; ++i)
      next[i] = now[i] / 2;
    double *old = now;
    now = next;
    next = old;
  }
}

// expect-function: copy_calls in=16000 out=8000 declared_in=160000 declared_out=80000
void copy_calls(int n, int steps, double *x, double *y) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *d_x = omp_target_alloc(8 * n, device), *d_y = omp_target_alloc(8 * n, device);
  for (int t = 0; t < steps; ++t) {
    // expect-finding: transfer-in-loop
    omp_target_memcpy(d_x, x, 8 * n, 0, 0, device, host);
    // expect-finding: round-trip
    omp_target_memcpy(d_y, y, 8 * n, 0, 0, device, host);
    // expect: declared_in=16000 declared_out=8000
    #pragma omp target is_device_ptr(d_x, d_y)
    for (int i = 0; i < n; ++i)
      d_y[i] += d_x[i];
    omp_target_memcpy(y, d_y, 8 * n, 0, 0, host, device);
  }
  omp_target_free(d_x, device);
  omp_target_free(d_y, device);
}
