// run: -- -fopenmp
void steps(double *a, double *b, int n) {
#pragma omp target data map(a[0 : n]) map(from : b[0 : n])
  {
#pragma omp target teams distribute parallel for nowait depend(inout : a[0 : n])
    for (int i = 0; i < n; ++i)
      a[i] *= 2;
// expect-finding: missing-wait
#pragma omp target teams distribute parallel for nowait depend(out : b[0 : n])
    for (int i = 0; i < n; ++i)
      b[i] = a[i];
#pragma omp taskwait
  }
}
