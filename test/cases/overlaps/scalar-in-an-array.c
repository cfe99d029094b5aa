// run: --
static void divide(int n, float *x, const float *by) {
  // expect: parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    x[i] /= *by;
}

void normalise(float *x) { divide(10, x, &x[3]); }
