// tool: rewrite --all
// launches: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static double u[50];
static void report(void) { printf("%g\n", u[7]); }
int main(void) {
  atexit(report);
  for (int t = 0; t < 9; t++) {
    double sum = 0;
    for (int i = 0; i < 50; i++)
      sum += u[i] += i;
    if (sum > 3000)
      exit(0);
  }
}
