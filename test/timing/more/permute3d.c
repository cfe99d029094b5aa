/* Reverses the order of three axes. */
void permute3d(int n, const double *__restrict__ a, double *__restrict__ b)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                b[(i * n + j) * n + k] = a[(k * n + j) * n + i];
            }
        }
    }
}
