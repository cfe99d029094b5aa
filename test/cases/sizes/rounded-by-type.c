// run: --param n=10 --

void in_float(int n, double *a) {
  // 0.7f is a little under 0.7, but the product rounds to 7.0f.
  const int m = (int)(n * 0.7f);
  // expect: in=56
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}

void in_double(int n, double *a) {
  const int m = (int)(n * (double)0.7f);
  // expect: in=48
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}

void in_unsigned(unsigned n, double *a) {
  // 10 * 2^31 + 10 leaves 10.
  const unsigned m = n * 0x80000001u;
  // expect: in=80
  for (unsigned i = 0; i < m; ++i)
    a[i] += 1;
}
