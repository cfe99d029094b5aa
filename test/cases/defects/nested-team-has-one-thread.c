// run: --param n=100 -- -fopenmp
// expect-clean
// The inner region gets one thread, so its iterations may share the outer thread's scratch.
void nearest(int n, const float *x, float *out) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    float pair[2], least = 1e20f;
#pragma omp parallel for reduction(min : least)
    for (int j = 0; j < n; ++j) {
      pair[0] = x[j] - x[i];
      pair[1] = pair[0] * pair[0];
      least = pair[1] < least ? pair[1] : least;
    }
    out[i] = least;
  }
}
