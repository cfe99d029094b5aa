// run: --param n=1000 --param steps=10 -- -std=c11 -fopenmp
// The near misses of defects.c.
// expect-clean
#include <omp.h>
#include <stdlib.h>

void length_for_upper_bound(int n, double *x) {
  #pragma omp target data map(tofrom: x[1:n - 1])
  {
    #pragma omp target map(alloc: x[1:1])
    for (int i = 1; i < n; ++i)
      x[i] += 1;
  }
}

void changed_on_host(int n, int steps, double *x, double *y) {
  #pragma omp target data map(to: x[0:n]) map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
    x[0] = t;
    #pragma omp target update to(x[0:1])
  }
}

// The usual way to say that the caller has mapped it.
void only_allocated(int n, const double *x, double *y) {
  #pragma omp target map(alloc: x[0:n]) map(from: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = x[i];
}

double skipped_elements(int n, double *y) {
  #pragma omp target map(from: y[0:n])
  for (int i = 1; i < n - 1; ++i)
    y[i] = 2;
  y[0] = y[n - 1] = 1;
  return y[0] + y[1];
}

double sent_only(int n, double *y) {
  #pragma omp target data map(to: y[0:n])
  {
    #pragma omp target
    for (int i = 1; i < n; ++i)
      y[i] *= y[0];
  }
  return y[0];
}

double read_while_mapped(int n, int steps, double *y) {
  double sum = 0;
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] *= 2;
    if (t % 5 == 0) {
      #pragma omp target update from(y[0:1])
      sum += y[0];
    }
  }
  return sum;
}

// A temporary that is declared outside, and set again before the host uses it.
double flag(int n, double *x) {
  double half;
  int i;
  #pragma omp target map(tofrom: x[0:n])
  for (i = 0; i < n; ++i) {
    half = x[i] / 2;
    x[i] = half * half;
  }
  half = x[0] / 2;
  return half;
}

void map_elsewhere(double *x, int n);
double released_early(int n) {
  double *x = calloc(n, sizeof(double)), sum = 0;
  map_elsewhere(x, n);
  #pragma omp target teams distribute reduction(+: sum)
  for (int i = 0; i < n; ++i)
    sum += x[i];
  return sum;
}

void pointer_without_section(int n, double *x) {
  #pragma omp target map(x[:0])
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
}

// The kernel's copy of the scalar is the host's, though an older one is mapped.
void scalar_argument(int n, double factor, double *x) {
  #pragma omp target data map(to: factor) map(tofrom: x[0:n])
  {
    factor *= 2;
    #pragma omp target
    for (int i = 0; i < n; ++i)
      x[i] *= factor;
  }
}

double short_download(int n, double *y) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *d_y = omp_target_alloc(8 * n, device);
  #pragma omp target is_device_ptr(d_y)
  for (int i = 0; i < n; ++i)
    d_y[i] = i;
  omp_target_memcpy(y, d_y, 4 * n, 0, 0, host, device);
  omp_target_free(d_y, device);
  return y[0];
}

// The input is spoilt on the device only, and the host goes on with its own.
double no_download(int n, double *y) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *d_y = omp_target_alloc(8 * n, device), sum = 0;
  omp_target_memcpy(d_y, y, 8 * n, 0, 0, device, host);
  #pragma omp target teams distribute reduction(+: sum) is_device_ptr(d_y)
  for (int i = 0; i < n; ++i)
    sum += d_y[i] *= 2;
  omp_target_free(d_y, device);
  return sum / y[0];
}

double never_unmapped(int n) {
  double *y = calloc(n, sizeof(double));
  #pragma omp target enter data map(to: y[0:n])
  #pragma omp target
  for (int i = 0; i < n; ++i)
    y[i] += 1;
  #pragma omp target update from(y[0:1])
  return y[0];
}
