// run: -- -fopenmp -fopenacc
// expect-clean
float deferred(int n, float *x) {
#pragma omp target teams distribute parallel for map(tofrom: x[0:n]) nowait
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
#pragma omp taskwait
  return x[0];
}

float endsAtABarrier(int n, float *x) {
#pragma omp parallel
#pragma omp single
#pragma omp target teams distribute parallel for map(tofrom: x[0:n]) nowait
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
  return x[0];
}

float fetchedInOrder(int n, float *x) {
  float first;
#pragma acc data copyin(x[0:n])
  {
#pragma acc parallel loop async(1) present(x[0:n])
    for (int i = 0; i < n; ++i)
      x[i] *= 2;
#pragma acc update self(x[0:n]) async(1)
#pragma acc wait(1)
    first = x[0];
  }
  return first;
}
