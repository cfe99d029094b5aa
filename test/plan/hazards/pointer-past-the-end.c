// The pointer lies past the end of the mapped array, where a device cannot look it up.
// tool: rewrite --all
// args: 20
// launches: 4
#include <stdio.h>
#include <stdlib.h>
static void back(long *end, int n) {
  for (int i = 1; i <= n; i++)
    end[-i] += i;
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  long *a = calloc(n, 8);
  for (int t = 0; t < 2; t++) {
    for (int i = 0; i < n; i++)
      a[i] += i;
    back(a + n, n);
  }
  printf("%ld\n", a[3]);
}
