// The middle loop is only parallel if its rows are apart, and in this run they are not.
// tool: rewrite --all --argv '8 8'
// args: 8 5
// launches: 6
#include <stdio.h>
#include <stdlib.h>
static void add(int n, int stride, long *a, const long *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * stride + j] = 2 * a[i * stride + j] + b[j];
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), stride = atoi(argv[2]);
  long *a = calloc(n * n, sizeof(long)), *b = calloc(n, sizeof(long));
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++) b[i] += i;
    add(n, stride, a, b);
    for (int i = 0; i < n * n; i++) a[i] += 1;
  }
  for (int i = 0; i < n * n; i += 7) printf("%ld\n", a[i]);
}
