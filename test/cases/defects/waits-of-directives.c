// run: -- -fopenmp -fopenacc
float deferred(int n, float *x) {
#pragma omp target teams distribute parallel for map(tofrom: x[0:n]) nowait
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
  // expect-finding: missing-wait
  return x[0];
}

float fetchedEarly(int n, float *x) {
  float first;
#pragma acc data copyin(x[0:n])
  {
#pragma acc parallel loop async(1) present(x[0:n])
    for (int i = 0; i < n; ++i)
      x[i] *= 2;
    // expect-finding: missing-wait
#pragma acc update self(x[0:n])
    first = x[0];
  }
  return first;
}
