// run: --param n=9 --param shift=-4 --param levels=3 -- -std=c11
#include <math.h>

// C rounds toward zero: -4 to 4 halve to -2 to 2.
void signed_halves(int n, int shift, const float *middle, float *y) {
  // expect: in=20 out=36
  for (int i = 0; i < n; ++i)
    y[i] = middle[(i + shift) / 2];
}

void periodic(int n, const float *x, float *y) {
  // expect: in=36 out=36 parallelism=parallel
  for (int i = 0; i < n; ++i)
    y[i] = x[(i + 1) % n] + x[(i - 1 + n) % n];
}

void wrapped_by_test(int n, const float *x, float *y) {
  // expect: in=36 out=36 parallelism=parallel
  for (int i = 0; i < n; ++i)
    y[i] = x[i == 0 ? n - 1 : i - 1];
}

void shifts(int n, int levels, const float *x, float *y) {
  // expect: in=16 out=32 parallelism=parallel
  for (int i = 0; i < 1 << levels; ++i)
    y[i] = x[i >> 1];
  // expect: in=0 out=12
  for (int i = 0; i < (int)sqrt(n); ++i)
    y[i] = 0;
  // expect: in=0 out=12
  for (int i = 0; i < (int)ceil(n / 4.0); ++i)
    y[i] = 0;
}

// A counter that doubles or halves has a known value on each trip.
void doubling(float *x) {
  // expect: in=0 out=32
  for (int s = 1; s < 256; s *= 2)
    x[s] = 0;
  // expect: in=0 out=28
  for (int s = 64; s > 0; s >>= 1)
    x[s] = 0;
}

void halving_sweeps(int n, float *x) {
  for (int width = n; width > 1; width /= 2)
    // expect: in=32 out=16 launches=3
    for (int i = 0; i < width / 2; ++i)
      x[i] += x[i + width / 2];
}
