/* An exponential filter down each column. */
void smooth_columns(int n, int m, float w, const float *__restrict__ a, float *__restrict__ out)
{
    for (int j = 0; j < m; j++) {
        float s = 0.0f;
        for (int i = 0; i < n; i++) {
            s = w * s + a[i * m + j];
            out[i * m + j] = s;
        }
    }
}
