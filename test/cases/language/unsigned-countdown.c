// run: --param n=10 --
void clear(unsigned long n, float *x) {
  // expect: in=0 out=40 parallelism=parallel
  for (unsigned long i = n - 1; i != (unsigned long)-1; --i)
    x[i] = 0;
}
