// tool: rewrite --all
// launches: 2
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static double table[8], gain;
static double looked_up(int i) {
  double sum = 0;
  for (int k = 0; k < 8; k++)
    sum += table[k] * (i % 3);
  return gain * sum;
}
int main(void) {
  double u[30];
  for (int t = 0; t < 2; t++) {
    gain = t + 2;
    table[t] = 5;
    for (int i = 0; i < 30; i++)
      u[i] = looked_up(i);
    printf("%g\n", u[5]);
  }
}
