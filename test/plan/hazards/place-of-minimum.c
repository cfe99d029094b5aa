// tool: rewrite --all
// launches: 2
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  int n = 100, where = -1;
  double *v = malloc(n * sizeof *v), least = 1e9;
  for (int i = 0; i < n; i++)
    v[i] = (i + 5) % 17;
  for (int i = 0; i < n; i++)
    if (v[i] < least) {
      least = v[i];
      where = i;
    }
  printf("%g %d\n", least, where);
}
