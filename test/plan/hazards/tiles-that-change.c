// tool: rewrite --all --argv '1 40'
// args: 4 23
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int n;
  double *u, *v;
} Tile;

// Each case has loops of its own, so that one refusal hides no other. Their gathers leave no way
// to map an array but by its allocation.
static double total(const Tile *t, int count) {
  double sum = 0;
  for (int c = 0; c < count; c++)
    for (int i = 0; t[c].u && i < t[c].n; i++)
      sum = sum * 0.999 + t[c].u[i];
  return sum;
}

static double *ramp(int n) {
  double *a = malloc(n * sizeof(double));
  for (int i = 0; i < n; i++)
    a[i] = i ? a[i - 1] + 1 : n;
  return a;
}

static double swapped(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    t[c].n = n + c;
    t[c].u = ramp(t[c].n);
    t[c].v = ramp(t[c].n);
  }
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c++) {
      double *u = t[c].u, *v = t[c].v;
      int m = t[c].n;
      for (int i = 0; i < m; i++)
        v[i] = u[i * i % m] + 1;
      t[c].u = v;
      t[c].v = u;
    }
  return total(t, count);
}

static double shared_by_tiles(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    t[c].n = n;
    t[c].u = ramp(n);
  }
  t[count - 1].u = t[0].u;
  for (int step = 0; step < 3; step++) {
    double *to = t[0].u, *from = t[count - 1].u;
    for (int i = 1; i < n; i++)
      to[i] += from[(i - 1) * (i - 1) % n];
  }
  return total(t, count);
}

static double shared_by_members(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    double *both = ramp(n);
    t[c].n = n;
    t[c].u = both;
    t[c].v = both;
  }
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c++) {
      double *u = t[c].u, *v = t[c].v;
      for (int i = 1; i < n; i++)
        u[i] += v[(i - 1) * (i - 1) % n];
    }
  return total(t, count);
}

static double grown(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    t[c].n = n;
    t[c].u = ramp(t[c].n);
    t[c].v = ramp(n);
  }
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c++) {
      t[c].u = realloc(t[c].u, (t[c].n + 500) * sizeof(double));
      memset(t[c].u + t[c].n, 0, 500 * sizeof(double));
      t[c].n += 500;
      double *u = t[c].u, *v = t[c].v;
      int m = t[c].n;
      for (int i = 0; i < m; i++)
        u[i] += v[i * i % n];
    }
  return total(t, count);
}

static double shortened(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    t[c].n = 2 * n + c % 3 * c;
    t[c].u = ramp(t[c].n);
    t[c].v = ramp(t[c].n);
  }
  for (int c = 0; c < count; c++)
    t[c].n /= 2;
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c++) {
      double *u = t[c].u, *v = t[c].v;
      int m = t[c].n;
      for (int i = 0; i < m; i++)
        u[i] += v[m + i * i % m];
    }
  return total(t, count);
}

static double shortened_by_neighbour(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    t[c].n = 2 * n + c;
    t[c].u = ramp(t[c].n);
    t[c].v = ramp(t[c].n);
    t[c / 2].n = n;
  }
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c++) {
      double *u = t[c].u, *v = t[c].v;
      for (int i = 0; i < n; i++)
        u[i] += v[n + i * i % n];
    }
  return total(t, count);
}

static double with_gaps(int count, int n) {
  Tile *t = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++) {
    t[c].n = n;
    if (c % 2 == 0) {
      t[c].u = ramp(n);
      t[c].v = ramp(n);
    }
  }
  double sum = 0;
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c += 2) {
      double *u = t[c].u, *v = t[c].v;
      for (int i = 0; i < n; i++)
        u[i] += v[i * i % n];
      sum += u[c];
    }
  return sum;
}

static double copied_or_filled(int count, int n, int own) {
  Tile *t = malloc(count * sizeof(Tile)), *old = malloc(count * sizeof(Tile));
  for (int c = 0; c < count; c++)
    old[c] = (Tile){n, ramp(n), ramp(n)};
  memcpy(t, old, count * sizeof(Tile));
  if (own)
    for (int c = 0; c < count; c++) {
      t[c].u = ramp(n);
      t[c].v = ramp(n);
    }
  for (int step = 0; step < 3; step++)
    for (int c = 0; c < count; c++) {
      double *u = t[c].u, *v = t[c].v;
      for (int i = 0; i < n; i++)
        u[i] += v[i * i % n];
    }
  return total(t, count);
}

int main(int argc, char **argv) {
  int count = atoi(argv[1]), n = atoi(argv[2]);
  printf("%.9g\n", swapped(count, n));
  printf("%.9g\n", shared_by_tiles(count, n));
  printf("%.9g\n", shared_by_members(count, n));
  printf("%.9g\n", grown(count, n));
  printf("%.9g\n", shortened(count, n));
  printf("%.9g\n", shortened_by_neighbour(count, n));
  printf("%.9g\n", with_gaps(count, n));
  printf("%.9g\n", copied_or_filled(count, n, argc > 3));
}
