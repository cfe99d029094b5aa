/* Multiplies interleaved complex numbers. */
void complex_product(int n, const float *__restrict__ a, const float *__restrict__ b,
                     float *__restrict__ c)
{
    for (int i = 0; i < n; i++) {
        c[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
        c[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
    }
}
