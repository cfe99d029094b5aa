// tool: rewrite --all
// args: 50
// launches: 36
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <vector>
static double twice(double x) { return 2 * x; }
static double norm(const std::vector<double> &v) {
  return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0));
}
int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  double a = 2, history[3];
  std::vector<double> x(n), y(n), z(n);
  std::iota(x.begin(), x.end(), 1.0);
  for (int t = 0; t < 3; t++) {
    std::fill(y.begin() + 1, y.end() - 1, a + t);
    std::transform(x.begin(), x.end(), y.begin(), z.begin(), [a](double p, double q) {
      return a * p + q;
    });
    std::for_each(std::begin(z), std::end(z), [&](auto &e) { e *= a; });
    std::transform(z.begin(), z.end(), z.begin(), twice);
    std::transform(z.begin(), z.end(), y.begin(), z.begin(), std::minus<>());
    if (t > 0)
      std::copy(z.data(), z.data() + n, x.data());
    double s = std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    const double most =
        std::accumulate(x.begin(), x.end(), 0.0, [](double p, double q) { return std::max(p, q); });
    a = 1 / std::accumulate(x.begin(), x.end(), 1.0);
    double sum = 0;
    std::for_each(x.begin(), x.end(), [&sum](double e) { sum += e; });
    std::fill_n(y.begin(), n / 2, 3);
    printf("%g %g %g %g %g\n", s, most, sum, norm(x), norm(y));
    // These must not become parallel loops as they stand.
    history[t] = std::accumulate(z.begin(), z.end(), 0.0);
    printf("%d\n", std::accumulate(z.begin(), z.end(), 0));
    const int whole = std::accumulate(y.begin(), y.end(), 0, [](int p, double q) { return p / 2 + q; });
    const int cut = std::accumulate(z.begin(), z.end(), 0);
    std::copy(x.begin() + 1, x.end(), x.begin());
    std::fill(z.begin(), z.end(), z[3] + 1);
    double &first = z[0];
    first = std::accumulate(z.begin(), z.end(), 0.0);
    printf("%g %d %d %g %g\n", history[t], whole, cut, z[0], x[2]);
  }
}
