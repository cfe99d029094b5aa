/* Gives each column of an n x m table mean 0 and variance 1. */
#include <math.h>

void standardise(int n, int m, const double *__restrict__ a, double *__restrict__ z)
{
    for (int j = 0; j < m; j++) {
        double s = 0.0, q = 0.0;
        for (int i = 0; i < n; i++) {
            s += a[i * m + j];
            q += a[i * m + j] * a[i * m + j];
        }
        double mean = s / n;
        double scale = 1.0 / sqrt(q / n - mean * mean);
        for (int i = 0; i < n; i++)
            z[i * m + j] = (a[i * m + j] - mean) * scale;
    }
}
