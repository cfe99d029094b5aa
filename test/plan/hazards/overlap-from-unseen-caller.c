// tool: rewrite --all
// launches: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void smooth(int n, double *to, const double *from) {
  for (int t = 0; t < 2; t++)
    for (int i = 0; i < n; i++)
      to[i] += from[i];
}
