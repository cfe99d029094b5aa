// run: --param n=100 -- -std=c11
// The rows of a packed triangle follow each other without a gap: 100 * 101 / 2 elements.
void pack(int n, const double *full, double *packed) {
  int next = 0;
  // expect: in=40400 out=40400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= i; ++j)
      packed[next++] = full[i * n + j];
}

void by_formula(int n, const double *x, double *packed) {
  // expect: in=41200 out=40400 flops=10100 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= i; ++j)
      packed[i * (i + 1) / 2 + j] += x[i] * x[j];
}

void pairs(int n, const float *x, float *gap) {
  // expect: in=400 out=19800 flops=4950 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = i + 1; j < n; ++j)
      *gap++ = x[i] - x[j];
}
