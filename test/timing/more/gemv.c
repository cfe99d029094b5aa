/* y = A x, with A n x m row-major. */
void gemv(int n, int m, const double *__restrict__ a, const double *__restrict__ x,
          double *__restrict__ y)
{
    for (int i = 0; i < n; i++) {
        double acc = 0.0;
        for (int j = 0; j < m; j++)
            acc += a[i * m + j] * x[j];
        y[i] = acc;
    }
}
