/* n products of 4 x 4 matrices. */
void small_products(int n, const float *__restrict__ a, const float *__restrict__ b,
                    float *__restrict__ c)
{
    for (int m = 0; m < n; m++) {
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                float acc = 0.0f;
                for (int p = 0; p < 4; p++)
                    acc += a[16 * m + 4 * i + p] * b[16 * m + 4 * p + j];
                c[16 * m + 4 * i + j] = acc;
            }
        }
    }
}
