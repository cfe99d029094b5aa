/* The STREAM triad in single precision. */
void triad(int n, float s, const float *__restrict__ b, const float *__restrict__ c,
           float *__restrict__ a)
{
    for (int i = 0; i < n; i++) {
        a[i] = b[i] + s * c[i];
    }
}
