/* The largest of each 2 x 2 block; the result is n x m. */
#include <math.h>

void max_pool(int n, int m, const float *__restrict__ a, float *__restrict__ out)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            int c = 4 * i * m + 2 * j;
            out[i * m + j] = fmaxf(fmaxf(a[c], a[c + 1]), fmaxf(a[c + 2 * m], a[c + 2 * m + 1]));
        }
    }
}
