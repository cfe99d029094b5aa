// run: --param 'x.size()=100' --param 'y.size()=100' --param n=50 -- -std=c++20
#include <algorithm>
#include <execution>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

void doubled(const std::vector<float> &x, std::vector<float> &y) {
  // expect: in=400 out=400 flops=100 parallelism=parallel
  std::ranges::transform(x, y.begin(), [](float v) { return 2 * v; });
}

void cleared(std::span<double> x) {
  // expect: in=0 out=80 parallelism=parallel
  std::ranges::fill(x.subspan(5, 10), 0.0);
}

void counted(float *a, int n) {
  // expect: in=200 out=200 flops=50 parallelism=parallel
  for (int i : std::views::iota(0, n))
    a[i] += 1;
}

void indices(const double *a, double *b, int n) {
  const auto all = std::views::iota(0, n);
  // expect: in=408 out=400 flops=50 parallelism=parallel
  std::for_each(std::execution::par_unseq, all.begin(), all.end(),
                [=](int i) { b[i] = a[i] + a[i + 1]; });
}

double dot(const std::vector<double> &x, const std::vector<double> &y) {
  // expect: in=1600 out=8 flops=200 parallelism=reduction
  return std::transform_reduce(std::execution::par, x.begin(), x.end(), y.begin(), 0.0);
}

void ordered(std::vector<int> &x) {
  // expect: in=400 out=400 parallelism=parallel
  for (auto it = x.begin(); it < x.end(); ++it)
    ++*it;
}

// A program's own iterator is read through its operators.
struct Counter {
  using value_type = int;
  using difference_type = int;
  using reference = int;
  using pointer = void;
  using iterator_category = std::input_iterator_tag;
  int at;
  int operator*() const { return at; }
  Counter &operator++() {
    at += 2;
    return *this;
  }
  bool operator==(const Counter &other) const { return at == other.at; }
};

void evens(float *a, int n) {
  // expect: in=0 out=200 parallelism=parallel
  std::for_each_n(Counter{0}, n, [=](int i) { a[i] = 0; });
}

// The view keeps the span and the empty lambda at one address.
double piped(std::span<const double> all, int n) {
  double sum = 0;
  // expect: in=400 out=8 flops=100 parallelism=reduction
  for (double v : all.first(n) | std::views::transform([](double u) { return 2 * u; }))
    sum += v;
  return sum;
}
