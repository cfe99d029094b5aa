// run: --argv '300 7' -- -std=c11
#include <stdio.h>
#include <stdlib.h>

static void scale(int count, float *x) {
  // expect: in=1200 out=1200
  for (int i = 0; i < count; ++i)
    x[i] *= 2;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fprintf(stderr, "usage: %s n [steps] [width]\n", argv[0]);
    return 1;
  }
  int n = atoi(argv[1]);
  long steps = 1;
  if (argc > 2)
    sscanf(argv[2], "%ld", &steps);
  int width = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 5;
  float *x = calloc(n, sizeof *x);
  for (long t = 0; t < steps; ++t) {
    scale(n, x);
    // expect: in=0 out=20 launches=7
    for (int i = 0; i < width; ++i)
      x[i] = 1;
  }
  printf("%f\n", x[0]);
}
