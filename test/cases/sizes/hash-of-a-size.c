// run: --param seed=7 --param n=100 -- -std=c11
// Each round uses the last one's result three times, so that its formula has 3^64 parts.
#define ROUND(x) x = (x ^ n) | (x & (x >> 3));
#define FOUR(step) step step step step

void fill(unsigned seed, int n, unsigned *out) {
  FOUR(FOUR(FOUR(ROUND(seed))))
  // expect: in=0 out=400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    out[i] = seed + i;
}
