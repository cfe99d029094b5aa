/* The Lyapunov exponent of the logistic map at n rates. */
#include <math.h>

void lyapunov(int n, int steps, const float *__restrict__ rate, float *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        float r = 2.4f + rate[i], x = 0.3f, s = 0.0f;
        for (int t = 0; t < steps; t++) {
            x = r * x * (1.0f - x);
            s += logf(fabsf(r - 2.0f * r * x) + 1e-6f);
        }
        out[i] = s / steps;
    }
}
