// tool: rewrite --all --argv '40 0'
// args: 23 7
// launches: 2
#include <stdio.h>
#include <stdlib.h>

#define DENSE 0
#define SPARSE 1
#define NONE 2

typedef struct {
  int n, length;
  double *weight;
} Model;

// Leaves large numbers on the stack, for the members that nothing sets.
static void __attribute__((noinline)) litter(void) {
  volatile int junk[256];
  for (int i = 0; i < 256; i++)
    junk[i] = 0x7f7f7f7f;
}

static Model __attribute__((noinline)) make(int n, int kind) {
  Model m;
  m.n = n;
  if (kind == NONE)
    m.length = 0;
  if (kind == DENSE) {
    m.length = n * n;
    m.weight = calloc(m.length, sizeof(double));
  }
  if (kind == SPARSE) {
    m.length = 3 * n;
    m.weight = calloc(m.length, sizeof(double));
  }
  return m;
}

static void apply(Model m, int kind, const int *from, double *out) {
  for (int i = 0; i < m.n; i++)
    out[i] += kind == DENSE || kind == SPARSE ? m.weight[from[i]] : i;
}

// A short name that holds the length on one path only.
static double gather(int points, int kind, const int *from) {
  int m;
  if (kind == DENSE)
    m = points;
  double *a = calloc(points, sizeof(double)), sum = 0;
  a[points - 1] = 5;
  for (int i = 0; i < points; i++)
    sum += a[from[i]];
  return kind == DENSE ? sum + m : sum;
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), kind = atoi(argv[2]);
  int *from = malloc(n * sizeof(int));
  double *out = calloc(n, sizeof(double));
  for (int i = 0; i < n; i++)
    from[i] = i ? from[i - 1] - 1 : n - 1;
  litter();
  Model m = make(n, kind);
  apply(m, kind, from, out);
  litter();
  printf("%g %g\n", out[n - 1], gather(n, kind, from));
}
