#include <stdio.h>

struct Settings {
  int n;
  double factor;
};
void optional(int n, double *x, const struct Settings *with, int scales);
void required(double *x, const struct Settings *with, int scales);
void biased(int n, double *x, const double *bias);

int main(void) {
  double x[4] = {0};
  const struct Settings thrice = {4, 3};
  optional(4, x, NULL, 0);
  required(x, &thrice, 1);
  biased(4, x, NULL);
  biased(4, x, (const double[]){1, 2, 3, 4});
  printf("%g\n", x[2]);
}
