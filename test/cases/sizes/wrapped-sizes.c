// run: --param n=10 --param wide=4294967301 --
// wide is 2^32 + 5.

void complement_shifted(unsigned n, double *a) {
  const int m = ~n >> 28;
  // expect: in=120
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}

void difference_divided(unsigned n, double *a) {
  const int m = (n - 11) / 0x40000000;
  // expect: in=24
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}

void complement_as_int(unsigned n, double *a) {
  const int m = -(int)~n;
  // expect: in=88
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}

void narrowed(long wide, double *a) {
  const int m = wide;
  // expect: in=40
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}

void narrowed_in_the_test(long wide, double *a) {
  // expect: in=40
  for (int i = 0; i < (int)wide; ++i)
    a[i] += 1;
}

void narrowed_and_fits(long n, double *a) {
  const int m = n;
  // expect: in=80
  for (int i = 0; i < m; ++i)
    a[i] += 1;
}
