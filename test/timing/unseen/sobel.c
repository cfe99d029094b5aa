/* The strength of the edges in an 8-bit picture. */
#include <math.h>

void sobel(int n, int m, const unsigned char *__restrict__ p, float *__restrict__ edge)
{
    for (int y = 1; y < n - 1; y++) {
        for (int x = 1; x < m - 1; x++) {
            int c = y * m + x;
            int gx = p[c - m + 1] + 2 * p[c + 1] + p[c + m + 1] - p[c - m - 1] - 2 * p[c - 1] -
                     p[c + m - 1];
            int gy = p[c + m - 1] + 2 * p[c + m] + p[c + m + 1] - p[c - m - 1] - 2 * p[c - m] -
                     p[c - m + 1];
            edge[c] = sqrtf((float)(gx * gx + gy * gy));
        }
    }
}
