// run: --param width=256 --param rows=512 --param sums=262144 --param first=131072 -- -fopenmp
// expect-absent: data-race
void spread(int width, int rows, int sums, int first, float *x) {
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    float sum = x[sums + row];
    for (int i = 0; i < width; ++i)
      x[first + row * width + i] += sum;
  }
}
