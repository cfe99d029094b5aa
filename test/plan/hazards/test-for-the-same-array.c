// A caller passes one array twice, and so takes the arm that stays on the host.
// tool: rewrite --all
// launches: 1
#include <stdio.h>
void step(int n, double *to, const double *from) {
  for (int t = 0; t < 2; t++) {
    for (int i = 0; i < n; i++)
      to[i] += i;
    if (to == from)
      printf("%g\n", to[3]);
  }
}
