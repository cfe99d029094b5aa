// run: -- -fopenmp
// Each function has one race.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <omp.h>
#include <vector>
const int N = 100000;

void histogram(int n, const unsigned char *k, int *h) {
// expect-finding: data-race
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    h[k[i]]++;
}

double reduction_only_on_inner(int n, const double *a) {
  double s = 0;
// expect-finding: data-race
#pragma omp target teams distribute map(to : a[0 : n * n]) map(tofrom : s)
  for (int i = 0; i < n; ++i) {
#pragma omp parallel for reduction(+ : s)
    for (int j = 0; j < n; ++j)
      s += a[i * n + j];
  }
  return s;
}

void parallel_without_for(int n, double *a) {
// expect-finding: data-race
#pragma omp parallel
  for (int i = 0; i < n; ++i)
    a[i] += 1;
}

double parallel_region_sum(int n, const double *a) {
  double s = 0;
#pragma omp parallel
  {
    double p = 0;
#pragma omp for
    for (int i = 0; i < n; ++i)
      p += a[i];
    // expect-finding: data-race
    s += p;
  }
  return s;
}

void push_back(int n, const double *a, std::vector<double> &v) {
// expect-finding: data-race
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (a[i] > 0)
      v.push_back(a[i]);
}

static double tmp;
static double sq(double x) {
  tmp = x * x;
  return tmp + 1;
}
void global_temp_in_callee(int n, double *a) {
// expect-finding: data-race
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i] = sq(a[i]);
}

double if_clause(int n, const double *a) {
  double s = 0;
// expect-finding: data-race
#pragma omp parallel for if (n > 1000)
  for (int i = 0; i < n; ++i)
    s += a[i];
  return s;
}

int count_equal_variable(int n, const int *a, int key) {
  int c = 0;
// expect-finding: data-race
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int v = a[i];
    if (v == key)
      c++;
  }
  return c;
}

struct V3 {
  double x, y, z;
};
void struct_temp(int n, V3 *a) {
  V3 d;
// expect-finding: data-race
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    d.x = a[i].y;
    d.y = a[i].x;
    a[i].z = d.x * d.y;
  }
}
