// run: --param n=10 --param 'g->nx=6' --param 'g->ny=5' -- -std=c11
#include <stdlib.h>

typedef struct {
  double x, y, z;
} vec;
typedef struct {
  int nx, ny;
  float *u, *v;
  float weights[3];
} grid;

static vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }

void move(int n, vec *p, const vec *v) {
  // expect: in=480 out=240 flops=30 parallelism=parallel
  for (int i = 0; i < n; ++i)
    p[i] = add(p[i], v[i]);
}

vec centre(int n, const vec *p) {
  vec sum = {0, 0, 0};
  // expect: in=240 out=24 flops=30 parallelism=reduction
  for (int i = 0; i < n; ++i)
    sum = add(sum, p[i]);
  return sum;
}

void weigh(grid *g) {
  // expect: in=132 out=120 flops=180 parallelism=parallel
  for (int j = 0; j < g->ny; ++j)
    for (int i = 0; i < g->nx; ++i) {
      float sum = 0;
      for (int k = 0; k < 3; ++k)
        sum += g->weights[k] * g->u[j * g->nx + i];
      g->v[j * g->nx + i] = sum;
    }
}

// expect-function: steps in=120 out=240
void steps(grid *g) {
  for (int t = 0; t < 4; ++t) {
    // expect: in=120 out=120 launches=4 parallelism=parallel
    for (int i = 0; i < g->nx * g->ny; ++i)
      g->v[i] = 2 * g->u[i];
    float *old = g->u;
    g->u = g->v;
    g->v = old;
  }
}

void three_levels(int n, float *past, float *now, float *next) {
  for (int t = 0; t < 7; ++t) {
    // expect: in=80 out=40 launches=7 parallelism=parallel
    for (int i = 0; i < n; ++i)
      next[i] = 2 * now[i] - past[i];
    float *old = past;
    past = now;
    now = next;
    next = old;
  }
}

void by_parity(int n, float *a, float *b) {
  float *buffers[2] = {a, b};
  for (int t = 0; t < 6; ++t) {
    const float *from = buffers[t % 2];
    float *to = buffers[(t + 1) % 2];
    // expect: in=40 out=40 launches=6 parallelism=parallel
    for (int i = 0; i < n; ++i)
      to[i] = from[n - 1 - i];
  }
}

// expect-function: with_scratch in=40 out=40
void with_scratch(int n, const float *x, float *y) {
  float *square = malloc(n * sizeof *square);
  // expect: in=40 out=40
  for (int i = 0; i < n; ++i)
    square[i] = x[i] * x[i];
  // expect: in=40 out=40
  for (int i = 0; i < n; ++i) {
    y[i] = square[i];
    square[i] = 0;
  }
  free(square);
}

// A string that is subscripted is a table like any other.
void to_hex(int n, const unsigned char *byte, char *digit) {
  // expect: in=11..27:upper out=10 parallelism=parallel
  for (int i = 0; i < n; ++i)
    digit[i] = "0123456789abcdef"[byte[i] & 15];
}
