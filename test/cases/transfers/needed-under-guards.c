// run: --param n=10 --param steps=15 -- -std=c11 -fopenmp
// What an ideal program copies when a kernel, or a use on the host, may not run. An array has
// 80 bytes, and flag is not bound.

// expect-function: kernel_on_one_trip in=160..160
void kernel_on_one_trip(int n, int steps, const double *x, double *y) {
  for (int t = 0; t < steps; ++t)
    if (t % 10 == 5) {
      #pragma omp target map(to: x[0:n]) map(tofrom: y[0:n])
      for (int i = 0; i < n; ++i)
        y[i] += x[i];
    }
}

// Twelve launches share one copy of each array.
// expect-function: kernel_after_warming_up in=160..160
void kernel_after_warming_up(int n, int steps, const double *x, double *y) {
  #pragma omp target data map(to: x[0:n]) map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t)
    if (t >= 3) {
      #pragma omp target
      for (int i = 0; i < n; ++i)
        y[i] += x[i];
    }
}

// The first trip makes slope on the device, so only y is sent.
// expect-function: first_trip_sets_up in=80
void first_trip_sets_up(int n, int steps, double *slope, double *y) {
  #pragma omp target data map(tofrom: y[0:n]) map(from: slope[0:n])
  for (int t = 0; t < steps; ++t) {
    if (t == 0) {
      #pragma omp target
      for (int i = 0; i < n; ++i)
        slope[i] = y[i];
    }
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += slope[i];
  }
}

// Each of the 15 trips needs x once; trips 1 and 11 find it there from the trip before.
// expect-function: some_trips_send_ahead in=1200..1400:upper
void some_trips_send_ahead(int n, int steps, double *x, double *y) {
  for (int t = 0; t < steps; ++t) {
    #pragma omp target map(to: x[0:n]) map(from: y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] = x[i];
    for (int i = 0; i < n; ++i)
      x[i] = t;
    if (t % 10 == 0) {
      #pragma omp target map(to: x[0:n]) map(from: y[0:n])
      for (int i = 0; i < n; ++i)
        y[i] = 2 * x[i];
    }
  }
}

// Trips 4, 9 and 14 each need the new x.
// expect-function: input_changes_between_launches in=240
void input_changes_between_launches(int n, int steps, double *x, double *y) {
  for (int t = 0; t < steps; ++t) {
    for (int i = 0; i < n; ++i)
      x[i] = t;
    if (t % 5 == 4) {
      #pragma omp target map(to: x[0:n]) map(from: y[0:n])
      for (int i = 0; i < n; ++i)
        y[i] = x[i];
    }
  }
}

// expect-function: second_kernel_needs_it_anyway in=80 out=80
void second_kernel_needs_it_anyway(int n, int flag, const double *x, double *y) {
  if (flag) {
    #pragma omp target map(to: x[0:n]) map(from: y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] = x[i];
  }
  #pragma omp target map(to: x[0:n]) map(from: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = 2 * x[i];
}

// expect-function: either_kernel in=80..80
void either_kernel(int n, int flag, const double *x, double *y) {
  if (flag) {
    #pragma omp target map(to: x[0:n]) map(from: y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] = x[i];
  } else {
    #pragma omp target map(to: x[0:n]) map(from: y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] = 2 * x[i];
  }
}

// Unless flag is 0 nothing moves, so no number is exact.
// expect-function: kernel_for_one_value out=80..80:upper
void kernel_for_one_value(int n, int flag, double *y) {
  if (flag == 0) {
    #pragma omp target map(from: y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] = i;
  }
}

// The second kernel never runs without the first, which makes its input.
// expect-function: kernels_under_one_guard in=80..80:upper
void kernels_under_one_guard(int n, const int *wanted, const double *x, double *mid, double *y) {
  if (wanted[0] > wanted[1]) {
    #pragma omp target map(to: x[0:n]) map(from: mid[0:n])
    for (int i = 0; i < n; ++i)
      mid[i] = x[i];
    #pragma omp target map(to: x[0:n], mid[0:n]) map(from: y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] = x[i] + mid[i];
  }
}

// Once on trip 9, and once at the end.
// expect-function: last_trip_does_not_fetch in=80 out=160..160
void last_trip_does_not_fetch(int n, int steps, double *y, double *sums) {
  #pragma omp target data map(tofrom: y[0:n])
  for (int t = 0; t < steps; ++t) {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += 1;
    if (t % 10 == 9) {
      #pragma omp target update from(y[0:n])
      for (int i = 0; i < n; ++i)
        sums[t] += y[i];
    }
  }
}

// expect-function: caller_needs_it_anyway in=80 out=80
void caller_needs_it_anyway(int n, int flag, double *y, double *sums) {
  #pragma omp target data map(tofrom: y[0:n])
  {
    #pragma omp target
    for (int i = 0; i < n; ++i)
      y[i] += 1;
    if (flag) {
      #pragma omp target update from(y[0:n])
      for (int i = 0; i < n; ++i)
        sums[0] += y[i];
    }
  }
}
