#include <math.h>
#include <stdlib.h>
static double a[100000], b[100000];

int main(void) {
  const int n = 100000;
  for (int t = 0; t < 5000; t++) {
    for (int i = 0; i < n; i++)
      a[i] = cos(b[i]);
    for (int i = 0; i < n; i++)
      b[i] = sin(a[i]);
    b[0] = rand();
  }
  return b[7] > 1;
}
