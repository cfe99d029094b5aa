/* Running sums along each row. */
void row_prefix(int n, int m, const float *__restrict__ a, float *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        float s = 0.0f;
        for (int j = 0; j < m; j++) {
            s += a[i * m + j];
            out[i * m + j] = s;
        }
    }
}
