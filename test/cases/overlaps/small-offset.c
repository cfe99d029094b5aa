// run: --param n=100 --
// An offset with no value may be 1 as well as n.
void shift(int n, int k, float *x) {
  // expect: parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    x[i + k] = x[i];
}
