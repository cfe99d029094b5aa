// tool: rewrite --all --argv '40 weighted'
// args: 40
#include <stdio.h>
#include <stdlib.h>

struct Sample {
  double *weights;
  int n;
};

static void init(struct Sample *s, int weighted, int n) {
  s->n = n;
  if (weighted) {
    s->weights = calloc(n, sizeof(double));
    s->weights[0] = 2;
  }
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), weighted = argc > 2;
  struct Sample s;
  double *a = calloc(n, sizeof(double));
  int *from = calloc(n, sizeof(int));
  // Without weights the member holds garbage, which no clause may map.
  init(&s, weighted, n);
  for (int t = 0; t < 3; t++)
    for (int i = 0; i < n; i++)
      a[i] += weighted ? s.weights[from[i]] : 1;
  printf("%g\n", a[1]);
}
