// run: --param n=101 -- -std=c11
// An inner loop's figures are those of its largest execution.
void shrinking(int n, double a[n][n]) {
  for (int k = 0; k < n; ++k)
    // expect: in=81600 out=80000 flops=20000 launches=101 parallelism=parallel
    for (int i = k + 1; i < n; ++i)
      for (int j = k + 1; j < n; ++j)
        a[i][j] -= a[i][k] * a[k][j];
}

// The block below and to the left of (k, k) is largest in the middle: 50 * 51.
void off_diagonal(int n, float *a) {
  for (int k = 0; k < n; ++k)
    // expect: in=0 out=10200 parallelism=parallel
    for (int i = k; i < n; ++i)
      for (int j = 0; j < k; ++j)
        a[i * n + j] = k;
}

void wavefront(int n, int *d) {
  for (int s = 2; s < 2 * n - 1; ++s)
    // expect: in=404 out=400 parallelism=parallel
    for (int i = s - n + 1 > 1 ? s - n + 1 : 1; i < n && i < s; ++i)
      d[i * n + s - i] = d[(i - 1) * n + s - i] + d[i * n + s - i - 1];
}

void red_black(int n, float *u) {
  for (int colour = 0; colour < 2; ++colour)
    // expect: in=204 out=200 flops=50 parallelism=parallel
    for (int i = 1 + colour; i < n - 1; i += 2)
      u[i] = u[i - 1] + u[i + 1];
}
