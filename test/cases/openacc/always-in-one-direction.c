// run: -- -std=c11 -fopenacc
// `alwaysin` and `alwaysout` each force one of the two copies. The data construct makes 80 each way.

// expect-function: always_in declared_in=320 declared_out=80
void always_in(double *a) {
  #pragma acc data copy(a[0:10])
  for (int t = 0; t < 3; ++t) {
    #pragma acc parallel loop copy(alwaysin: a[0:10])
    for (int i = 0; i < 10; ++i) a[i] += 1;
  }
}

// expect-function: always_out declared_in=80 declared_out=320
void always_out(double *a) {
  #pragma acc data copy(a[0:10])
  for (int t = 0; t < 3; ++t) {
    #pragma acc parallel loop copy(alwaysout: a[0:10])
    for (int i = 0; i < 10; ++i) a[i] += 1;
  }
}

// expect-function: always_both declared_in=320 declared_out=320
void always_both(double *a) {
  #pragma acc data copy(a[0:10])
  for (int t = 0; t < 3; ++t) {
    #pragma acc parallel loop copy(always: a[0:10])
    for (int i = 0; i < 10; ++i) a[i] += 1;
  }
}
