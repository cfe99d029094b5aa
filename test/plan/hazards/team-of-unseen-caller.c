// The caller's team shares out the loop, so only one of its threads may launch.
// tool: rewrite --all
// launches: 2
void lift(int n, double *x) {
  for (int t = 0; t < 2; t++) {
#pragma omp for
    for (int i = 0; i < n; i++)
      x[i] += i;
  }
}
