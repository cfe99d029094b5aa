// run: --param n=10 --param m=20 -- -std=c++17
// The ranges leave room for the rows' headers, of 24 bytes each.
#include <array>
#include <vector>

using Grid = std::vector<std::vector<double>>;

Grid table(int n, int m) {
  Grid g(n, std::vector<double>(m));
  // expect: in=0..240 out=1600 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      g[i][j] = i + j;
  return g;
}

// Every row is as long as the one that they were copied from.
double total(int n, int m) {
  Grid g(n, std::vector<double>(m, 1.0));
  double sum = 0;
  // expect: in=1600..1840 out=8 flops=200 parallelism=reduction
  for (const auto &row : g)
    for (double x : row)
      sum += x;
  return sum;
}

double resized_rows(int n, int m) {
  Grid g(n);
  for (auto &row : g)
    row.resize(m);
  double sum = 0;
  // expect: in=1600..1840 out=8 flops=200 parallelism=reduction
  for (std::size_t i = 0; i < g.size(); ++i)
    for (std::size_t j = 0; j < g[i].size(); ++j)
      sum += g[i][j];
  return sum;
}

// Only the touched members of each element count.
void drop(std::vector<std::array<float, 3>> &points, int n) {
  // expect: in=40 out=40 flops=10 parallelism=parallel
  for (int i = 0; i < n; ++i)
    points[i][2] -= 1;
}

void copy_row(const Grid &from, std::vector<double> &to, int m) {
  const std::vector<double> &row = from[3];
  // expect: in=160..184 out=160 parallelism=parallel
  for (int j = 0; j < m; ++j)
    to[j] = row[j];
}

// One longer row is enough for the others' length to be no answer.
double ragged(int n, int m) {
  Grid g(n, std::vector<double>(m));
  g[n / 2].push_back(1);
  double sum = 0;
  // expect: in=unknown
  for (const auto &row : g)
    for (double x : row)
      sum += x;
  return sum;
}
