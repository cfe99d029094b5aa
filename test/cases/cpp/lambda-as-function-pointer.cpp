// run: --param n=10 -- -std=c++20
// A lambda that is converted to a function pointer still runs its body.
#include <algorithm>

void writes(int n, double *a) {
  void (*op)(double *, int) = [](double *p, int i) { p[i] = 2 * p[i] + 1; };
  // expect: in=80 out=80 flops=20 parallelism=parallel
  for (int i = 0; i < n; ++i) op(a, i);
}

void generic(int n, double *a, double *b) {
  double (*op)(double) = [](auto x) { return 2 * x + 1; };
  // expect: in=80 out=80 flops=20 parallelism=parallel
  std::transform(a, a + n, b, op);
}

struct Range { int first, last; };

void returns_a_record(double *a) {
  Range (*widen)(Range) = [](Range r) { return Range{r.first - 1, r.last + 1}; };
  const Range r = widen({1, 4});
  // expect: out=40
  for (int i = r.first; i < r.last; ++i) a[i] = 1;
}
