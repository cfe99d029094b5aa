/* The discrete Fourier transform of n real samples at m frequencies. */
#include <math.h>

void fourier(int n, int m, float step, const float *__restrict__ x, float *__restrict__ re,
             float *__restrict__ im)
{
    for (int f = 0; f < m; f++) {
        float c = 0.0f, s = 0.0f;
        for (int t = 0; t < n; t++) {
            float angle = step * (float)f * (float)t / (float)n;
            c += x[t] * cosf(angle);
            s -= x[t] * sinf(angle);
        }
        re[f] = c;
        im[f] = s;
    }
}
