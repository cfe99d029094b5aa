// The grids change places on every step.
// tool: rewrite --all
// args: 9 7 3
// launches: 3
#include <cstdio>
#include <cstdlib>
#include <vector>
using Grid = std::vector<std::vector<double>>;
static void relax(Grid &to, const Grid &from) {
  for (size_t i = 1; i + 1 < from.size(); i++)
    for (size_t j = 1; j + 1 < from[i].size(); j++)
      to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) + 1;
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), m = atoi(argv[2]), steps = atoi(argv[3]);
  Grid u(n, std::vector<double>(m, 1.0)), v = u;
  for (int t = 0; t < steps; t++) {
    relax(v, u);
    std::swap(u, v);
  }
  printf("%f\n", u[n / 2][m / 2]);
}
