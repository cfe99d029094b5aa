// tool: rewrite --all --argv '64'
// args: 500
// launches: 3
#include <stdio.h>
#include <stdlib.h>
struct transfer { int *map; };
struct level { int n; struct level *coarse; struct transfer *down; };
static void coarsen(struct level *fine) {
  int n = fine->n / 2;
  int *map = malloc(fine->n * sizeof *map);
  for (int i = 0; i < n; ++i)
    map[i] = 2 * i + 1;
  struct level *coarse = malloc(sizeof *coarse);
  coarse->n = n;
  coarse->coarse = 0;
  coarse->down = 0;
  fine->coarse = coarse;
  struct transfer *down = malloc(sizeof *down);
  down->map = map;
  fine->down = down;
}
static long cycle(const struct level *at) {
  return at->down ? at->down->map[5] + cycle(at->coarse) : 0;
}
int main(int argc, char **argv) {
  struct level top = {atoi(argv[1])}, *at = &top;
  for (int depth = 1; depth < 4; ++depth) {
    coarsen(at);
    at = at->coarse;
  }
  printf("%ld\n", cycle(&top));
}
