// run: --param n=100 -- -std=c11 -fopenmp
// expect-clean
// Loops whose trips differ. Each array has 800 bytes.
#include <stdlib.h>

static double *filled(int n) {
  double *made = malloc(n * sizeof(double));
  for (int i = 0; i < n; ++i)
    made[i] = i;
  return made;
}

static double total(int n, double *values) {
  double sum = 0;
  for (int i = 0; i < n; ++i)
    sum += values[i];
  return sum;
}

static void step(int n, const double *now, double *next) {
  #pragma omp target
  for (int i = 0; i < n; ++i)
    next[i] = now[i] / 2;
}

// expect-function: swapped in=800 out=800 declared_in=800 declared_out=800
double swapped(int n) {
  double *now = filled(n), *next = malloc(n * sizeof(double));
  #pragma omp target data map(tofrom: now[0:n]) map(alloc: next[0:n])
  for (int t = 0; t < 6; ++t) {
    step(n, now, next);
    double *old = now;
    now = next;
    next = old;
  }
  return total(n, now);
}

// expect-function: flipped in=800 out=800 declared_in=800 declared_out=800
double flipped(int n) {
  double *a = filled(n), *b = malloc(n * sizeof(double));
  int in_b = 0;
  #pragma omp target data map(to: a[0:n]) map(from: b[0:n])
  for (int t = 0; t < 7; ++t) {
    step(n, in_b ? b : a, in_b ? a : b);
    in_b ^= 1;
  }
  return total(n, b);
}

// expect-function: rotated in=1600 out=800 declared_in=1600 declared_out=800
double rotated(int n) {
  double *before = filled(n), *now = filled(n), *next = malloc(n * sizeof(double));
  #pragma omp target data map(to: before[0:n], now[0:n]) map(alloc: next[0:n])
  {
    for (int t = 0; t < n; ++t) {
      #pragma omp target
      for (int i = 0; i < n; ++i)
        next[i] = 2 * now[i] - before[i];
      double *old = before;
      before = now;
      now = next;
      next = old;
    }
    #pragma omp target update from(now[0:n])
  }
  return total(n, now);
}

void first_stage_fills(int n, double *y) {
  double *slope = malloc(n * sizeof(double));
  #pragma omp target data map(tofrom: y[0:n]) map(alloc: slope[0:n])
  for (int stage = 0; stage < 3; ++stage) {
    if (stage == 0) {
      step(n, y, slope);
    } else {
      #pragma omp target
      for (int i = 0; i < n; ++i)
        y[i] += slope[i];
    }
  }
}

// The host writes the block through its rows, so every copy is needed.
double written_through_rows(int n) {
  double *block = malloc(4 * n * sizeof(double)), **rows = malloc(4 * sizeof(double *)), sum = 0;
  for (int r = 0; r < 4; ++r)
    rows[r] = block + r * n;
  for (int t = 0; t < 3; ++t) {
    for (int r = 0; r < 4; ++r)
      for (int i = 0; i < n; ++i)
        rows[r][i] = t;
    #pragma omp target teams distribute parallel for map(to: block[0:4 * n]) reduction(+: sum)
    for (int i = 0; i < 4 * n; ++i)
      sum += block[i];
  }
  return sum;
}

// 0.1f times ten, six times over, is exactly 1e5f.
// expect-function: scales launches=7
void scales(int n, double *y) {
  #pragma omp target data map(tofrom: y[0:n])
  for (float scale = 0.1f; scale <= 1e5f; scale *= 10)
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += scale;
}

// Ten steps of 0.1 stay just below 1.
// expect-function: times launches=11
void times(int n, double *y) {
  #pragma omp target data map(tofrom: y[0:n])
  for (double t = 0; t < 1; t += 0.1)
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += t;
}

// Each trip sends one more element, and reads only those that are there.
void growing_prefix(int n, double *y) {
  double *scratch = malloc(n * sizeof(double));
  #pragma omp target data map(tofrom: y[0:n]) map(alloc: scratch[0:n])
  for (int k = 1; k < n; ++k) {
    #pragma omp target
    for (int i = 0; i < k; ++i)
      scratch[i] = y[i] + y[k - i - 1];
    #pragma omp target
    for (int i = 0; i < k; ++i)
      y[i] = scratch[i];
    y[k] = k;
    #pragma omp target update to(y[k:1])
  }
}
