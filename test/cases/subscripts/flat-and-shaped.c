// run: --param nx=10 --param ny=12 --param nz=8 -- -std=c11
// One array, seen as a line in one loop and as a grid in the next.
#include <string.h>

// expect-function: clear_then_add in=96 out=960
void clear_then_add(int nx, int ny, const double *row, double *a) {
  for (int k = 0; k < nx * ny; ++k)
    a[k] = 0;
  for (int j = 0; j < ny; ++j)
    for (int i = 0; i < nx; ++i)
      a[j * nx + i] += row[j];
}

// The first plane is cleared, so 7 planes of 120 go in.
// expect-function: clear_one_plane in=6720 out=7680
void clear_one_plane(int nx, int ny, int nz, double *a) {
  memset(a, 0, sizeof(double) * nx * ny);
  for (int k = 0; k < nz; ++k)
    for (int j = 0; j < ny; ++j)
      for (int i = 0; i < nx; ++i)
        a[(k * ny + j) * nx + i] += 1;
}

void three_digits(int nx, int ny, int nz, const float *x, const float *y, const float *z, float *a) {
  // expect: in=120 out=3840 flops=1920 parallelism=parallel
  for (int c = 0; c < nx * ny * nz; ++c)
    a[c] = x[c % nx] + y[c / nx % ny] + z[c / (nx * ny)];
}

void into_padded(int nx, int ny, const float *dense, float *padded) {
  // expect: in=480 out=480 parallelism=parallel
  for (int c = 0; c < nx * ny; ++c)
    padded[(c / nx + 1) * (nx + 2) + c % nx + 1] = dense[c];
}

// Two diagonals of an even square do not meet.
float cross(int nx, const float *a) {
  float sum = 0;
  // expect: in=80 out=4 flops=20 parallelism=reduction
  for (int i = 0; i < nx; ++i)
    sum += a[i * nx + i] + a[i * nx + nx - 1 - i];
  return sum;
}

// The last element of a row reads the first of the next.
void over_the_edge(int nx, int ny, const float *a, float *d) {
  // expect: in=484 out=480 flops=120 parallelism=parallel
  for (int j = 0; j < ny; ++j)
    for (int i = 0; i < nx; ++i)
      d[j * nx + i] = a[j * nx + i + 1] - a[j * nx + i];
}
