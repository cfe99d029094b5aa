#include <stdio.h>
void smooth(int n, double *to, const double *from);
int main(void) {
  double u[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  smooth(4, u + 5, u);
  smooth(8, u + 1, u);
  printf("%g\n", u[8]);
}
