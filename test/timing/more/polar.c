/* Polar to Cartesian coordinates. */
#include <math.h>

void polar(int n, const double *__restrict__ r, const double *__restrict__ angle,
           double *__restrict__ x, double *__restrict__ y)
{
    for (int i = 0; i < n; i++) {
        x[i] = r[i] * cos(angle[i]);
        y[i] = r[i] * sin(angle[i]);
    }
}
