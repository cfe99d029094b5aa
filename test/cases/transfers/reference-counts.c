// run: --param n=1000 --param steps=10 --param rows=20 --param cols=50 -- -std=c11 -fopenmp -fopenmp-version=51
// What a map copies depends on the count that earlier directives have left.

// expect-function: first_trip_only declared_in=8000 declared_out=8000
void first_trip_only(int n, int steps, double *x) {
  for (int t = 0; t < steps; ++t) {
    #pragma omp target enter data map(to: x[0:n]) if(t == 0)
    #pragma omp target map(tofrom: x[0:n])
    for (int i = 0; i < n; ++i)
      x[i] += 1;
  }
  #pragma omp target exit data map(from: x[0:n])
}

// Ten references are taken and one is dropped, so nothing comes back.
// expect-function: never_released declared_in=8000 declared_out=0
void never_released(int n, int steps, double *x) {
  for (int t = 0; t < steps; ++t) {
    #pragma omp target enter data map(to: x[0:n])
  }
  #pragma omp target exit data map(from: x[0:n])
}

// expect-function: deleted declared_in=16000 declared_out=0
void deleted(int n, double *x) {
  #pragma omp target enter data map(to: x[0:n])
  #pragma omp target enter data map(to: x[0:n])
  #pragma omp target exit data map(delete: x[0:n])
  #pragma omp target update from(x[0:n])
  #pragma omp target enter data map(to: x[0:n])
}

// expect-function: halves declared_in=16000 declared_out=80
void halves(int n, double *x) {
  #pragma omp target data map(to: x[0:n])
  #pragma omp target data map(to: x[n:n])
  {
    #pragma omp target map(tofrom: x[n + 5:10]) map(always, from: x[5:10])
    x[5] = x[n + 5];
  }
}

// expect-function: tiles declared_in=8000 declared_out=8000
void tiles(int rows, int cols, double *x) {
  for (int r = 0; r < rows; ++r) {
    // expect: declared_in=400 declared_out=400 launches=20
    #pragma omp target map(tofrom: x[r * cols:cols])
    for (int c = 0; c < cols; ++c)
      x[r * cols + c] *= 2;
  }
}

// expect-function: row_by_row declared_in=8160 declared_out=8000
void row_by_row(int rows, int cols, double **x) {
  #pragma omp target enter data map(to: x[0:rows])
  for (int r = 0; r < rows; ++r) {
    #pragma omp target enter data map(to: x[r][0:cols])
  }
  // expect: declared_in=0 declared_out=0
  #pragma omp target
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < cols; ++c)
      x[r][c] *= 2;
  for (int r = 0; r < rows; ++r) {
    #pragma omp target exit data map(from: x[r][0:cols])
  }
  #pragma omp target exit data map(release: x[0:rows])
}

// expect-function: swapped declared_in=80000 declared_out=80000
void swapped(int n, int steps, double *now, double *next) {
  for (int t = 0; t < steps; ++t) {
    // expect: declared_in=8000 declared_out=8000
    #pragma omp target map(to: now[0:n]) map(from: next[0:n])
    for (int i = 0; i < n; ++i)
      next[i] = now[i] / 2;
    double *old = now;
    now = next;
    next = old;
  }
}

// expect-function: swapped_on_device declared_in=8000 declared_out=8000
void swapped_on_device(int n, int steps, double *now, double *next) {
  #pragma omp target enter data map(to: now[0:n]) map(alloc: next[0:n])
  for (int t = 0; t < steps; ++t) {
    // expect: declared_in=0 declared_out=0
    #pragma omp target map(to: now[0:n]) map(from: next[0:n])
    for (int i = 0; i < n; ++i)
      next[i] = now[i] / 2;
    double *old = now;
    now = next;
    next = old;
  }
  #pragma omp target exit data map(from: now[0:n]) map(release: next[0:n])
}

// expect-function: every_other_step declared_in=8000 declared_out=40000
void every_other_step(int n, int steps, double *x) {
  #pragma omp target data map(to: x[0:n])
  for (int t = 0; t < steps; ++t)
    if (t % 2 == 0) {
      #pragma omp target update from(x[0:n])
    }
}

// expect-function: on_demand declared_in=8000 declared_out=0..80000:upper
void on_demand(int n, int steps, const int *wanted, double *x) {
  #pragma omp target data map(to: x[0:n])
  for (int t = 0; t < steps; ++t)
    if (wanted[t]) {
      #pragma omp target update from(x[0:n])
    }
}

// The caller has mapped it, or the update would be pointless.
// expect-function: fetch declared_in=0 declared_out=8000
void fetch(int n, double *x) {
  #pragma omp target update from(x[0:n])
}

// The last batch is clamped to the end.
// expect-function: in_batches declared_in=0 declared_out=8192 launches=4
void in_batches(int n, double *x) {
  for (int at = 0; at < n;) {
    #pragma omp target map(from: x[0:256])
    for (int i = 0; i < 256; ++i)
      x[i] = at + i;
    at = at + 256 < n ? at + 256 : n;
  }
}
