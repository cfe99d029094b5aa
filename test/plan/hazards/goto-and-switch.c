// tool: rewrite --all
// args: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int n = 30, pass = 0;
  long *a = calloc(n, sizeof *a);
again:
  for (int i = 0; i < n; i++)
    a[i] += i;
  switch (pass + atoi(argv[1])) {
  case 1:
    a[3] = 50;
  case 2:
    for (int i = 0; i < n; i++)
      a[i] *= 2;
    break;
  default:
    a[4] += a[3];
  }
  if (++pass < 3)
    goto again;
  printf("%ld %ld\n", a[3], a[4]);
}
