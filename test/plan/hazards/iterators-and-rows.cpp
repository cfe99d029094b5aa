// tool: rewrite --all
// args: 12
// launches: 6
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>
struct Particle { double x, y; };
struct Tables { int n; const double *weights; double *sums; };
static void add(Tables tables, int i) {
  const double own = tables.weights[i];
  tables.sums[i] += own * tables.n;
}
static double last(const std::vector<double> &row) { return row.back(); }
int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  std::vector<Particle> all(n, {1, 2});
  std::vector<double> c(n, 1), d(n, 5);
  for (auto it = all.begin(); it != all.end(); ++it) it->y += (*it).x;
  for (double *p = c.data() + 1; p < c.data() + n; ++p) *p += 1;
  std::vector<std::vector<double>> grid(n);
  for (int i = 0; i < n; ++i) grid[i].resize(i + 1, 1);
  for (auto &row : grid)
    for (auto &x : row) x += 1;
  for (int i = 0; i < n; ++i) {
    auto &row = grid[i];
    for (size_t j = 0; j < row.size(); ++j) row[j] += j;
  }
  for (int i = 0; i < n; ++i) d[i] += grid[i][i];
  Tables tables{n, c.data(), d.data()};
  for (int i = 0; i < n; ++i) add(tables, i);
  // These must not become parallel loops as they stand.
  for (double *p = c.data(); p < c.data() + n; ++p) *p++ += 1;
  for (int i = 0; i < n; ++i) c[i] += last(grid[i]);
  try {
    for (int i = 0; i <= n; ++i) c.at(i) += 1;
  } catch (const std::out_of_range &) {
    puts("caught");
  }
  printf("%g %g %g %g %g\n", all[1].y, c[1], c[2], grid[3][2], d[4]);
}
