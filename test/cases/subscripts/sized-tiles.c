// run: --param n=50 --param tile=16 --param threads=8 -- -std=c11
// Tiles and shares whose size is a variable.
#define MIN(a, b) ((a) < (b) ? (a) : (b))

void tiled_transpose(int n, int tile, const float *a, float *t) {
  // expect: in=10000 out=10000 parallelism=parallel
  for (int ii = 0; ii < n; ii += tile)
    for (int jj = 0; jj < n; jj += tile)
      // expect: in=1024 out=1024 launches=16 parallelism=parallel
      for (int i = ii; i < MIN(ii + tile, n); ++i)
        for (int j = jj; j < MIN(jj + tile, n); ++j)
          t[j * n + i] = a[i * n + j];
}

void cyclic(int n, int threads, float *x) {
  // expect: in=200 out=200 flops=50 parallelism=parallel
  for (int t = 0; t < threads; ++t)
    for (int i = t; i < n; i += threads)
      x[i] *= 2;
}

void blocks(int n, int threads, float *x) {
  // expect: in=200 out=200 flops=50 parallelism=parallel
  for (int t = 0; t < threads; ++t)
    for (int i = t * n / threads; i < (t + 1) * n / threads; ++i)
      x[i] *= 2;
}
