// run: -- -std=c11 -fopenacc
// expect-found: data-race
// The scratch array needs `private`. `report` may change `n`, so each step has a size of its own.
int n;
void report(void);

void smooth(int steps, const double *restrict a, double *restrict b) {
  double stencil[3];
  for (int step = 0; step < steps; ++step) {
#pragma acc parallel loop copyin(a[0:n + 2]) copyout(b[0:n])
    for (int i = 0; i < n; ++i) {
      for (int s = 0; s < 3; ++s)
        stencil[s] = a[i + s];
      b[i] = stencil[0] + stencil[1] + stencil[2];
    }
    report();
  }
}
