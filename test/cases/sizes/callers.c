// run: -- -std=c11
#include <stdlib.h>

// Of several sizes, the largest is reported.
static void clear(int n, float *x) {
  // expect: in=0 out=400
  for (int i = 0; i < n; ++i)
    x[i] = 0;
}

// The same array on both sides makes each trip depend on the one before.
static void shift(int n, const float *from, float *to) {
  // expect: in=4 out=36 parallelism=serial
  for (int i = 1; i < n; ++i)
    to[i] = from[i - 1];
}

static float twice(float v) { return 2 * v; }
static void apply(int n, float *x, float (*change)(float)) {
  // expect: in=80 out=80 flops=20 parallelism=parallel
  for (int i = 0; i < n; ++i)
    x[i] = change(x[i]);
}

// The table's allocation limits what can be gathered.
static void gather(int n, const int *index, const double *table, double *y) {
  // expect: in=408..464:upper out=800
  for (int i = 0; i < n; ++i)
    y[i] = table[index[i]];
}

// The caller's counter sets the length.
static float sum(int length, const float *x) {
  float all = 0;
  // expect: in=120 out=4
  for (int i = 0; i < length; ++i)
    all += x[i];
  return all;
}

struct mesh {
  int cells;
  float *value;
};
static struct mesh *make(int cells) {
  struct mesh *made = malloc(sizeof *made);
  made->cells = cells;
  made->value = malloc(cells * sizeof(float));
  return made;
}
static void relax(struct mesh *m) {
  // expect: in=256 out=256
  for (int i = 0; i < m->cells; ++i)
    m->value[i] *= 0.5f;
}

void run(float *x, const int *index, double *y) {
  clear(10, x);
  clear(100, x);
  shift(10, x, x);
  apply(20, x, twice);
  gather(100, index, calloc(8, sizeof(double)), y);
  for (int i = 1; i <= 30; ++i)
    y[i] = sum(i, x);
  relax(make(64));
}
