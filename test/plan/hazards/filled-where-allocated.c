// tool: rewrite --all --argv 40
// args: 23 show change
// launches: 7
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int n;
  double *kept, *freed, *changed;
} Tables;

double *last;

static void report(void) { printf("%g\n", last[3]); }

static Tables make(int n) {
  Tables t;
  t.n = n;
  t.kept = malloc(n * sizeof(double));
  t.freed = malloc(n * sizeof(double));
  t.changed = malloc(n * sizeof(double));
  last = malloc(n * sizeof(double));
  t.kept[0] = 100;
  for (int i = 1; i < n; i++)
    t.kept[i] = i;
  for (int i = 0; i < n; i++)
    t.freed[i] = 2 * i;
  for (int i = 0; i < n; i++)
    t.changed[i] = last[i] = 3 * i;
  return t;
}

static void drop(Tables *t) {
  printf("%g\n", t->freed[2]);
  free(t->freed);
}

static void step(Tables t) {
  for (int i = 0; i < t.n; i++)
    t.freed[i] += t.kept[i * i % t.n] + t.changed[i];
  for (int i = 0; i < t.n; i++)
    last[i] = t.kept[i] += t.freed[i];
}

int main(int argc, char **argv) {
  Tables t = make(atoi(argv[1]));
  atexit(report);
  if (argc > 2)
    printf("%g\n", t.kept[5]);
  if (argc > 3)
    t.kept[4] = t.changed[2] = -1;
  step(t);
  step(t);
  drop(&t);
  t.changed[1] += 1;
  printf("%g %g %g\n", t.kept[0], t.kept[2], t.changed[1]);
}
