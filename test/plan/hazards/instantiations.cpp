// One directive serves every instantiation, or none gets one.
// tool: rewrite --all
// args: 30
// launches: 12
#include <cstdio>
#include <cstdlib>
#include <vector>
template <class T> void axpy(int n, T a, const T *x, T *y) {
  for (int i = 0; i < n; ++i) y[i] += a * x[i];
}
template <class T> T dot(const std::vector<T> &x, const std::vector<T> &y) {
  T sum = 0;
  for (size_t i = 0; i < x.size(); ++i) sum += x[i] * y[i];
  return sum;
}
template <int Back> void shift(int n, long *x) {
  for (int i = 1; i < n; ++i) x[i] = x[i - Back] + 1;
}
template <class T> void fill(int n, T *x) {
  for (int i = 0; i < n; ++i) x[i] = i % 7;
}
int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  std::vector<float> a(n, 1), b(n, 2);
  std::vector<double> c(n, 1), d(n, 2);
  std::vector<long> e(n, 3);
  for (int t = 0; t < 3; ++t) {
    axpy(n, 2.f, a.data(), b.data());
    axpy(n, 3., c.data(), d.data());
    printf("%g %g\n", dot(a, b), dot(c, d));
  }
  shift<0>(n, e.data());
  shift<1>(n, e.data());
  fill(n, a.data());
  fill(n - 2, c.data());
  printf("%ld %g %g %g\n", e[n - 1], a[3], c[3], c[n - 1]);
}
