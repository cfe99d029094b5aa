// tool: rewrite --all
// args: 20 3
// launches: 7
#include <stdio.h>
#include <stdlib.h>
static void show(const long *p, int n) {
  long h = 0;
  for (int i = 0; i < n; ++i) h = (h * 31 + p[i]) % 1000003;
  printf("%ld\n", h);
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), from = atoi(argv[2]);
  long *a = calloc(n, sizeof(long)), *b = calloc(3 * n, sizeof(long));
  int i = from;
  while (i < n) {
    a[i] = i * i; // A comment.
    i++;
  }
  printf("%d\n", i);
  while (i < n - 5) {
    a[i] = -1;
    ++i;
  }
  printf("%d\n", i);
  i = 1;
  for (; i <= n - 1; i++)
    a[i] += 2;
  printf("%d\n", i);
  int k = 1;
  for (i = from; i < n; i++) {
    b[k] = a[i];
    k += 3;
  }
  printf("%d\n", k);
  long *p = b, *q = a;
  for (int j = 0; j < n; j++)
    *p++ += *q++;
  printf("%ld\n", (long)(p - b));
  for (int j = 0; j < n; j++, p++)
    *p = *p + j;
  k = 0;
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < n; c++)
      b[k++] += r;
  show(b, 3 * n);
  // These must not become parallel loops as they stand.
  i = 0;
  while (i < n) {
    if (a[i] % 2) { a[i]++; continue; }
    i++;
  }
  for (i = 0; i < n; i++) {
    a[i] += 5;
    i++;
  }
  int limit = n;
  for (i = 0; i < limit; i++) {
    a[i] += 7;
    limit--;
  }
  printf("%d %d\n", i, limit);
  show(a, n);
}
