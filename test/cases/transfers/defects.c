// run: --param n=1000 --param steps=10 -- -std=c11 -fopenmp
// Each function has its harmless twin, of the same name, in defect-twins.c.
#include <omp.h>
#include <stdlib.h>

void length_for_upper_bound(int n, double *x) {
  // expect-finding: section-too-small
  #pragma omp target data map(tofrom: x[1:n - 2])
  {
    #pragma omp target map(alloc: x[1:1])
    for (int i = 1; i < n; ++i)
      x[i] += 1;
  }
}

void changed_on_host(int n, int steps, double *x, double *y) {
  #pragma omp target data map(to: x[0:n]) map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    // expect-finding: missing-copy-in
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += x[i];
    x[0] = t;
  }
}

void only_allocated(int n, const int *at, const double *x, double *y) {
  // expect-finding: missing-copy-in
  #pragma omp target data map(alloc: x[0:n])
  #pragma omp target map(to: at[0:n]) map(from: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = x[at[i]];
}

double skipped_elements(int n, double *y) {
  for (int i = 0; i < n; ++i)
    y[i] = 1;
  // expect-finding: missing-copy-in
  #pragma omp target map(from: y[0:n])
  for (int i = 1; i < n - 1; ++i)
    y[i] = 2;
  return y[0];
}

double sent_only(int n, double *y) {
  // expect-finding: missing-copy-out
  #pragma omp target data map(to: y[0:n])
  {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] *= 2;
  }
  return y[3];
}

double read_while_mapped(int n, int steps, double *y) {
  double sum = 0;
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    // expect-finding: missing-copy-out
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] *= 2;
    sum += y[0];
  }
  return sum;
}

int flag(int n, const double *x) {
  int found = 0;
  // expect-finding: missing-copy-out
  #pragma omp target teams distribute parallel for map(to: x[0:n])
  for (int i = 0; i < n; ++i)
    if (x[i] < 0)
      found = 1;
  return found;
}

double released_early(int n) {
  double *x = calloc(n, sizeof(double)), sum = 0;
  #pragma omp target enter data map(to: x[0:n])
  #pragma omp target exit data map(release: x[0:n])
  // expect-finding: unmapped-pointer
  #pragma omp target teams distribute reduction(+: sum)
  for (int i = 0; i < n; ++i)
    sum += x[i];
  free(x);
  return sum;
}

void pointer_without_section(int n, double *x) {
  // expect-finding: unmapped-pointer
  #pragma omp target map(tofrom: x)
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
}

struct list {
  int count;
  double *values;
};
void shallow_copy(int n) {
  struct list all = {n, malloc(n * sizeof(double))};
  // expect-finding: unmapped-pointer
  #pragma omp target map(to: all)
  for (int i = 0; i < all.count; ++i)
    all.values[i] = i;
  free(all.values);
}

double short_download(int n, double *y) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *d_y = omp_target_alloc(8 * n, device);
  #pragma omp target is_device_ptr(d_y)
  for (int i = 0; i < n; ++i)
    d_y[i] = i;
  // expect-finding: section-too-small missing-copy-out
  omp_target_memcpy(y, d_y, 4 * n, 0, 0, host, device);
  omp_target_free(d_y, device);
  return y[n - 1];
}

double no_download(int n, double *y) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *d_y = omp_target_alloc(8 * n, device);
  omp_target_memcpy(d_y, y, 8 * n, 0, 0, device, host);
  // expect-finding: missing-copy-out
  #pragma omp target is_device_ptr(d_y)
  for (int i = 0; i < n; ++i)
    d_y[i] *= 2;
  omp_target_free(d_y, device);
  return y[0];
}

double never_unmapped(int n) {
  double *y = calloc(n, sizeof(double));
  #pragma omp target enter data map(to: y[0:n])
  // expect-finding: missing-copy-out
  #pragma omp target
  for (int i = 0; i < n; ++i)
    y[i] += 1;
  double first = y[0];
  free(y);
  return first;
}
