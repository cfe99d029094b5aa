// run: --param h=100 --param w=60 -- -fopenmp
#include <stdlib.h>

char *paint(int h, int w) {
  char *image = malloc(4 * h * w);
  // expect-finding: section-too-small
  #pragma omp target teams distribute parallel for collapse(2) map(from: image[0:h * w])
  for (int r = 0; r < h; ++r)
    for (int c = 0; c < w; ++c)
      ((int *)image)[r * w + c] = r;
  return image;
}

// The lower triangle with its diagonal, packed by rows.
float *pack(int h) {
  float *packed = calloc(h * h, sizeof(float));
  // expect-finding: section-too-small
  #pragma omp target teams distribute parallel for map(packed[0:h * (h - 1) / 2])
  for (int r = 0; r < h; ++r)
    for (int c = 0; c <= r; ++c)
      packed[r * (r + 1) / 2 + c] += 1;
  return packed;
}

// No set describes these subscripts, but the last thread but one writes the last element.
int *swapPairs(int h) {
  int *swapped = calloc(h, sizeof(int));
  // expect-finding: section-too-small
  #pragma omp target teams distribute parallel for map(swapped[0:h - 1])
  for (int i = 0; i < h; ++i)
    swapped[i ^ 1] = i;
  return swapped;
}
