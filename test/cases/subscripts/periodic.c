// run: --param n=20 --param m=30 -- -std=c11
// Neighbours that wrap around read nothing beyond the grid.
void ring(int n, const double *u, double *v) {
  // expect: in=160 out=160 flops=20 parallelism=parallel
  for (int i = 0; i < n; ++i)
    v[i] = u[(i + 1) % n] - u[(i + n - 1) % n];
}

void torus(int n, int m, const float *u, float *v) {
  // expect: in=2400 out=2400 flops=1800 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j) {
      int up = i == 0 ? n - 1 : i - 1, down = (i + 1) % n;
      int left = j > 0 ? j - 1 : m - 1, right = (j + 1) % m;
      v[i * m + j] = u[up * m + j] + u[down * m + j] + u[i * m + left] + u[i * m + right];
    }
}

// Streaming moves each value to another cell, and no two to the same.
void stream(int n, int m, const float *from, float *to) {
  // expect: in=2400 out=2400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      to[(i + 1) % n * m + (j + 1) % m] = from[i * m + j];
}

void clamped(int n, int m, const float *u, float *v) {
  // expect: in=2400 out=2400 flops=5400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j) {
      float sum = 0;
      for (int di = -1; di <= 1; ++di)
        for (int dj = -1; dj <= 1; ++dj) {
          int y = i + di < 0 ? 0 : i + di >= n ? n - 1 : i + di;
          int x = j + dj < 0 ? 0 : j + dj >= m ? m - 1 : j + dj;
          sum += u[y * m + x];
        }
      v[i * m + j] = sum;
    }
}
