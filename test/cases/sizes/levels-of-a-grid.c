// run: --argv 64 --
// Level 3 has 64 points, and each level below half as many. Entry 0 is never set.
#include <stdlib.h>
static double u[64];
int main(int argc, char **argv) {
  int points[4];
  points[3] = atoi(argv[1]);
  for (int level = 2; level >= 1; --level)
    points[level] = points[level + 1] / 2;
  // expect: flops=112
  for (int level = 1; level <= 3; ++level)
    for (int i = 0; i < points[level]; ++i)
      u[i] += 1;
}
