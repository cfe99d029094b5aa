// tool: rewrite --all --argv 40
// args: 23 other
// launches: 1
#include <stdio.h>
#include <stdlib.h>

enum { DONE, FAILED };

static int from_text(double **out, const char *text, int *n) {
  if (atoi(text) < 0)
    return FAILED;
  *n += 11;
  *out = calloc(*n, sizeof(double));
  (*out)[*n - 1] = 3;
  return DONE;
}

static int generate(double **out, int n) {
  double *a = calloc(n, sizeof(double));
  if (a == NULL)
    return FAILED;
  *out = a;
  return DONE;
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), status;
  double *a, sum = 0;
  if (argc > 2) {
    status = from_text(&a, argv[2], &n);
    if (status != DONE)
      exit(1);
  } else if (generate(&a, n) != DONE) {
    exit(1);
  }
  for (int i = 0; i < n; i++)
    sum += a[n - 1 - i * i % n];
  printf("%g\n", sum);
}
