/* The mean of each 3 x 3 x 3 block. */
void box27(int n, const float *__restrict__ u, float *__restrict__ v)
{
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            for (int k = 1; k < n - 1; k++) {
                float s = 0.0f;
                for (int a = -1; a <= 1; a++)
                    for (int b = -1; b <= 1; b++)
                        for (int c = -1; c <= 1; c++)
                            s += u[((i + a) * n + j + b) * n + k + c];
                v[(i * n + j) * n + k] = s / 27.0f;
            }
        }
    }
}
