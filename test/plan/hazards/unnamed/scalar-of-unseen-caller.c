#include <stdio.h>

void scale(int n, double *x, const double *factor), fill(const int *n, int *x);

int main(void) {
  double x[] = {1, 2, 3, 4}, factor = 3;
  int counts[] = {4, 7, 7, 7}, n = 1;
  scale(4, x, &x[1]);
  scale(4, x, &factor);
  fill(&counts[0], counts);
  fill(&n, counts);
  printf("%g %d\n", x[3], counts[3]);
}
