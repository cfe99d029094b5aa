// run: --param n=100 --param m=5 -- -std=c11
#include <math.h>
#include <stdbool.h>

struct stats {
  int n;
  double sum;
  float peak;
};
double global_sum;

void through_pointer(int n, const double *x, double *sum) {
  // expect: in=800 out=8 parallelism=reduction
  for (int i = 0; i < n; ++i)
    *sum += x[i];
}

void into_members(int n, const float *x, struct stats *s) {
  // expect: in=400 out=12 parallelism=reduction
  for (int i = 0; i < n; ++i) {
    s->sum += x[i];
    s->peak = fmaxf(s->peak, x[i]);
  }
}

void into_global(int n, int m, const double *x) {
  // expect: in=4000 out=8 parallelism=reduction
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      global_sum -= x[i * m + j];
}

int count_and_least(int n, const int *x) {
  int count = 0, least = 1 << 30;
  // expect: in=400 out=8 parallelism=reduction
  for (int i = 0; i < n; ++i) {
    if (x[i] > 3)
      ++count;
    least = x[i] < least ? x[i] : least;
  }
  return count + least;
}

bool any_and_all(int n, const float *x) {
  bool any = false, all = true;
  // expect: in=400 out=2 parallelism=reduction
  for (int i = 0; i < n; ++i) {
    if (x[i] > 0)
      any = true;
    all &= x[i] < 1;
  }
  return any && all;
}

double product(int n, const double *x) {
  double all = 1;
  // expect: in=800 out=8 parallelism=reduction
  for (int i = 0; i < n; ++i)
    all *= x[i];
  return all;
}

double horner(int n, const double *c, double x) {
  double value = 0;
  // expect: in=800 out=8 flops=200 parallelism=serial
  for (int i = 0; i < n; ++i)
    value = value * x + c[i];
  return value;
}

int where_largest(int n, const float *x) {
  float largest = 0;
  int at = 0;
  // expect: in=400 parallelism=serial|unknown|reduction
  for (int i = 0; i < n; ++i)
    if (x[i] > largest) {
      largest = x[i];
      at = i;
    }
  return at;
}

void previous(int n, const float *x, float *d) {
  float last = 0;
  // expect: in=400 out=400 parallelism=serial
  for (int i = 0; i < n; ++i) {
    d[i] = x[i] - last;
    last = x[i];
  }
}

// The old value of the accumulator is used, so this is a scan.
void scan_in_array(int n, const int *x, int *total, int *before) {
  // expect: in=404 out=404 parallelism=serial
  for (int i = 0; i < n; ++i) {
    before[i] = total[0];
    total[0] += x[i];
  }
}

// Counters and temporaries declared at the top are private.
void old_style(int n, int m, const float *a, float *y) {
  int i, j;
  float sum, *out;
  // expect: in=2000 out=400 parallelism=parallel
  for (i = 0; i < n; i++) {
    sum = 0;
    out = y + i;
    for (j = 0; j < m; j++)
      sum += a[i * m + j];
    *out = sum;
  }
  for (i = 0; i < n; i++)
    y[i] = 0;
}

void first_then_rest(int n, float *y) {
  *y = 0;
  // expect: in=4 out=396 parallelism=serial
  for (int i = 1; i < n; ++i)
    y[i] = y[i - 1] + 1;
}
// expect-function: first_then_rest in=0 out=400
