// run: --param n=20 --param mode=1 -- -std=c11
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

void by_residue(int n, const float *a, const float *b, float *y) {
  // expect: in=60 out=80 parallelism=parallel
  for (int i = 0; i < n; ++i)
    switch (i % 4) {
    case 0:
    case 1:
      y[i] = a[i];
      break;
    case 2:
      y[i] = b[i];
      break;
    default:
      y[i] = 0;
    }
}

void by_mode(int n, int mode, const float *a, const double *b, float *y) {
  // expect: in=160 out=80 parallelism=parallel
  for (int i = 0; i < n; ++i)
    switch (mode) {
    case 0:
      y[i] = a[i];
      break;
    case 1:
      y[i] = b[i];
    }
}

void skip_forward(int n, const float *x, float *y) {
  // expect: in=60 out=60 parallelism=parallel
  for (int i = 0; i < n; ++i) {
    if (i < 5)
      goto next;
    y[i] = x[i];
  next:;
  }
}

// Neither an assertion nor an error exit spoils the figures.
void checked(int n, const float *x, float *y) {
  // expect: in=80 out=80 flops=20 parallelism=parallel
  for (int i = 0; i < n; ++i) {
    assert(x[i] == x[i]);
    if (x[i] < 0) {
      fprintf(stderr, "negative at %d\n", i);
      exit(1);
    }
    y[i] = 2 * x[i];
  }
}

int find(int n, const int *x, int wanted) {
  // expect: in=4..80:upper parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    if (x[i] == wanted)
      return i;
  return -1;
}

void forever(int n, float *x) {
  int i = 0;
  // expect: in=0 out=80
  for (;;) {
    if (i == n)
      break;
    x[i++] = 0;
  }
}

static float clamped(const float *x, int i, int n) {
  if (i < 0)
    return x[0];
  if (i >= n)
    return x[n - 1];
  return x[i];
}

void blur(int n, const float *x, float *y) {
  // expect: in=80 out=80 flops=20 parallelism=parallel
  for (int i = 0; i < n; ++i)
    y[i] = clamped(x, i - 2, n) + clamped(x, i + 2, n);
}

int length(const char *text) {
  int count = 0;
  // expect: in=unknown
  while (text[count])
    ++count;
  return count;
}

#define TWICE(x) do { (x) *= 2; } while (0)
void in_macro(int n, float *x) {
  // expect: in=80 out=80 flops=20 parallelism=parallel
  for (int i = 0; i < n; ++i)
    TWICE(x[i]);
}
