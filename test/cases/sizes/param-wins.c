// run: --param n=500 --param cells=40 --param inner:count=7 --param '*extent=9' -- -std=c11
#include <stdio.h>

static float dot(int n, const float *x) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += x[k];
  return sum;
}

// The callee's n is another number.
void triples(int n, const float *x, float *y) {
  // expect: in=6000 out=2000
  for (int i = 0; i < n; ++i)
    y[i] = dot(3, x + 3 * i);
}

void found_in_source(float *x) {
  const int n = 10;
  // expect: in=0 out=2000
  for (int i = 0; i < n; ++i)
    x[i] = 0;
}

void from_file(FILE *input, float *x) {
  int cells, unnamed;
  fscanf(input, "%d %d", &cells, &unnamed);
  // expect: in=0 out=160
  for (int i = 0; i < cells; ++i)
    x[i] = 0;
}

struct box {
  int width;
};
void copied(const struct box *b, const int *extent, float *x) {
  const int cells = b->width;
  // expect: in=0 out=1440
  for (int i = 0; i < cells * *extent; ++i)
    x[i] = 0;
}

void inner(int count, float *x) {
  // expect: in=0 out=28
  for (int i = 0; i < count; ++i)
    x[i] = 0;
}
