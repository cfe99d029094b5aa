/* Adds each row of an n x m matrix to the totals. */
void column_sums(int n, int m, const float *__restrict__ a, float *__restrict__ total)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            total[j] += a[i * m + j];
        }
    }
}
