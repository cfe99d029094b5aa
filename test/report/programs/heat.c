#include <math.h>
#include <stdio.h>
#include <stdlib.h>

float dot(const float a[10], const float b[10]) {
  float sum = 0;
  for (int i = 0; i < 10; ++i)
    sum += a[i] * b[i];
  return sum;
}

void conduct(int n, const float *u, const float *k, float *out) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) {
      float sum = 0;
      for (int l = 0; l < n; ++l)
        sum += u[i * n + l] * k[l * n + j];
      out[i * n + j] = sum;
    }
}

void cool(int n, float *u) {
  for (int i = 0; i < n * n; ++i)
    u[i] *= expf(-0.01f * u[i]);
}

void accumulate(int n, float *row) {
  for (int i = 1; i < n; ++i)
    row[i] += row[i - 1];
}

int main(void) {
  int n = 2000;
  float *u = calloc(n * n, sizeof *u), *k = calloc(n * n, sizeof *k), *v = malloc(n * n * sizeof *v);
  conduct(n, u, k, v);
  cool(n, v);
  accumulate(n, v);
  printf("%g\n", dot(u, v));
}
