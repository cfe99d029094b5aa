/* One step of the wave equation, of fourth order in space. */
void wave(int n, int m, const double *__restrict__ speed, const double *__restrict__ now,
          double *__restrict__ old)
{
    for (int i = 2; i < n - 2; i++) {
        for (int j = 2; j < m - 2; j++) {
            int c = i * m + j;
            double near = now[c - 1] + now[c + 1] + now[c - m] + now[c + m];
            double far = now[c - 2] + now[c + 2] + now[c - 2 * m] + now[c + 2 * m];
            old[c] = 2.0 * now[c] - old[c] + speed[c] * (16.0 * near - far - 60.0 * now[c]);
        }
    }
}
