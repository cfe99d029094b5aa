// run: --param n=1000000 --param side=100000 -- -std=c11
// Every 1005973rd element is a multiple of both: 2 * 1000000 - 992 of them.
float two_primes(long n, const float *a) {
  float sum = 0;
  // expect: in=7996032 out=4 flops=2000000 parallelism=reduction
  for (long i = 0; i < n; ++i)
    sum += a[997 * i] + a[1009 * i];
  return sum;
}

// i * side + j does not fit an int.
void overflowing(int side, char *a) {
  // expect: out=unknown
  for (int i = 0; i < side; ++i)
    for (int j = 0; j < side; ++j)
      a[i * side + j] = 0;
}
