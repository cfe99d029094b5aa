// tool: rewrite --all --argv '9 9'
// args: 9 -3
// launches: 2
#include <stdio.h>
#include <stdlib.h>
static void add(int rows, int columns, long *u) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      u[i * columns + j] += i;
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), used = atoi(argv[2]);
  long *u = calloc(100, sizeof *u);
  for (int i = 0; i < used; i++)
    u[i] += i;
  printf("%ld\n", u[1]);
  add(used - n, used, u);
  printf("%ld\n", u[1]);
}
