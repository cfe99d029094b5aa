// run: --param n=10 --param base=4294967290 --
// base is 2^32 - 6.

void wraps_midway(long n, long base, double *a) {
  // expect: in=unknown
  for (long i = 0; i < n; ++i)
    a[(unsigned)(base + i)] += 1;
}

void fits(long n, double *a) {
  // expect: in=80
  for (long i = 0; i < n; ++i)
    a[(int)(n + i)] += 1;
}

void only_the_data_wraps(long n, float *a) {
  // expect: out=40
  for (long i = 0; i < n; ++i)
    a[i] = (unsigned)(i * 2654435761);
}
