// run: -- -std=c++17
// A class with many members to destroy, and an accumulator that is one of them.
#include <vector>

struct Domain {
  explicit Domain(int n) : a(n), b(n), c(n), d(n), e(n), f(n), g(n), h(n) {}
  std::vector<double> a, b, c, d, e, f, g, h;
  double total = 0;
};

static void add_up(const Domain &in, double &total) {
  // expect: in=800 out=8 parallelism=reduction
  for (std::size_t i = 0; i < in.a.size(); ++i)
    total += in.a[i] * in.h[i];
}

double run() {
  Domain domain(50);
  add_up(domain, domain.total);
  return domain.total;
}
