// tool: rewrite --all --argv 64
// args: 19
// launches: 5
#include <stdio.h>
#include <stdlib.h>

#define BLOCK 4

// The last block is cut short, so the corners of its loops lie beyond the array.
static void sweep(double *a, int size, int corner) {
  for (int i = 0; i < BLOCK; i++)
    for (int j = 1; j < BLOCK; j++)
      if (corner + i < size && corner + j < size)
        a[(corner + i) * size + corner + j] += a[(corner + i) * size + corner + j - 1] + rand() % 3;
}

int main(int argc, char **argv) {
  int size = atoi(argv[1]);
  double *a = calloc(size * size, sizeof(double)), sum = 0;
  for (int corner = 0; corner < size; corner += BLOCK) {
    for (int i = 0; i < size * size; i++)
      a[i] += i % 5;
    sweep(a, size, corner);
  }
  for (int i = 0; i < size * size; i++)
    sum = 0.99 * sum + a[i];
  printf("%.9g %g\n", sum, a[size * size - 1]);
}
