/* A filter of the given number of taps. */
void fir(int n, int taps, const float *__restrict__ x, const float *__restrict__ h,
         float *__restrict__ y)
{
    for (int i = 0; i < n; i++) {
        float acc = 0.0f;
        for (int t = 0; t < taps; t++)
            acc += h[t] * x[i + t];
        y[i] = acc;
    }
}
