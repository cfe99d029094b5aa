// run: -- -std=c11 -fopenmp
// expect-absent: missing-copy-out
// expect-absent: missing-copy-in
// The host's values are meant to differ from the device's.

// The host repeats the device's work from the same start, to compare the results.
int reference(int n, float *restrict x, const float *restrict g, float *restrict out) {
#pragma omp target data map(to: x[0:n], g[0:n]) map(from: out[0:n])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; ++i) {
      x[i] -= g[i];
      out[i] = 2 * x[i];
    }
  }
  int wrong = 0;
  for (int i = 0; i < n; ++i) {
    x[i] -= g[i];
    wrong += out[i] != 2 * x[i];
  }
  return wrong;
}

// Only the first step is checked; the others are there to be timed.
float snapshot(int n, int steps, float *x) {
#pragma omp target data map(to: x[0:n])
  for (int step = 0; step < steps; ++step) {
    if (step == 1) {
#pragma omp target update from(x[0:n])
    }
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; ++i)
      x[i] += 1;
  }
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x[i];
  return sum;
}

// The host's start values are the input of a second solver, which checks the first.
int second_solver(int n, int steps, float *restrict old, float *restrict next, float *restrict check) {
#pragma omp target data map(to: old[0:n]) map(from: next[0:n])
  for (int step = 0; step < steps; ++step) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; ++i)
      next[i] = (old[i] + old[n - 1 - i]) * old[i] - 1;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; ++i)
      old[i] = next[i];
  }
  for (int i = 0; i < n; ++i)
    check[i] = (old[i] + old[n - 1 - i]) * old[i] - 1;
  return check[0] == next[0];
}
