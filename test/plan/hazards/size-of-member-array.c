// tool: rewrite --all
// launches: 1
#include <stdio.h>

struct table { double weights[6]; };

int main(void) {
  struct table own = {{1, 2, 3, 4, 5, 6}}, *with = &own;
  double out[50];
  for (int i = 0; i < 50; i++)
    out[i] = with->weights[i % 6] * sizeof with->weights;
  printf("%g %g\n", out[0], out[49]);
}
