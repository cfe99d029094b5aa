/* The distances between n and m points of d dimensions. */
#include <math.h>

void distances(int n, int m, int d, const float *__restrict__ p, const float *__restrict__ q,
               float *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            float s = 0.0f;
            for (int k = 0; k < d; k++) {
                float t = p[i * d + k] - q[j * d + k];
                s += t * t;
            }
            out[i * m + j] = sqrtf(s);
        }
    }
}
