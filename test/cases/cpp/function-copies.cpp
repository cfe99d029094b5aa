// run: -- -std=c++20
// A copy of a std::function has a closure of its own.
#include <functional>
#include <vector>

void counts_apart(double *a) {
  std::function<int()> f = [k = 0]() mutable { return k += 10; };
  auto g = f;
  f();
  const int m = g();
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void owns_what_it_changes(double *a) {
  std::function<void(double *)> f = [k = std::vector<int>{0}](double *p) mutable { p[k[0]++] = 1; };
  auto g = f;
  // Copying this closure is not followed. A run writes 80 bytes.
  // expect: out=unknown
  for (int i = 0; i < 10; ++i) g(a);
}

void changes_nothing(double *a) {
  std::function<int()> f = [k = std::vector<int>(10)] { return int(k.size()); };
  auto g = f;
  const int m = g();
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}
