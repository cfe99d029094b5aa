// run: --param 'x.size()=100' --param n=50 -- -std=c++17
#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
#include <vector>

using Vector = std::vector<double>;

void add(const Vector &x, const Vector &y, Vector &z) {
  // expect: in=1600 out=800 flops=100 parallelism=parallel
  std::transform(x.begin(), x.end(), y.begin(), z.begin(), std::plus<>());
}

void scale(Vector &x, double by) {
  // expect: in=800 out=800 flops=100 parallelism=parallel
  std::for_each(x.begin(), x.end(), [by](auto &v) { v *= by; });
}

static double halved(double v) { return v / 2; }

void through_pointer(Vector &x) {
  // expect: in=800 out=800 flops=100 parallelism=parallel
  std::transform(std::begin(x), std::end(x), std::begin(x), halved);
}

// The sum has the type of its start.
float narrow_sum(const Vector &x) {
  // expect: in=800 out=4 flops=100 parallelism=reduction
  return std::accumulate(x.begin(), x.end(), 0.0f);
}

double largest(const Vector &x) {
  // expect: in=800 out=8 flops=0 parallelism=reduction
  return std::reduce(x.begin(), x.end(), 0.0, [](double a, double b) { return std::max(a, b); });
}

double squares(const Vector &x) {
  // expect: in=800 out=8 flops=200 parallelism=reduction
  return std::transform_reduce(x.begin(), x.end(), 0.0, std::plus<double>(),
                               [](double v) { return v * v; });
}

void running(const Vector &x, Vector &y) {
  // expect: in=800 out=800 flops=99 parallelism=serial
  std::partial_sum(x.begin(), x.end(), y.begin());
}

void offsets(const int *counts, int *starts, int n) {
  // expect: in=200 out=200 parallelism=serial
  std::exclusive_scan(counts, counts + n, starts, 0);
}

void steps(const Vector &x, Vector &y) {
  // expect: in=800 out=800 flops=99 parallelism=parallel
  std::adjacent_difference(x.begin(), x.end(), y.begin());
}

void numbered(int *ids, int n) {
  // expect: in=0 out=200 parallelism=parallel
  std::iota(ids, ids + n, 1);
}

void interior(const Vector &x, float *y, int n) {
  // expect: in=400 out=200 parallelism=parallel
  std::copy_n(std::next(x.begin()), n, y);
}

long positive(const Vector &x) {
  // expect: in=800 out=8 parallelism=reduction
  return std::count_if(x.begin(), x.end(), [](double v) { return v > 0; });
}

double peak(const Vector &x) {
  // expect: in=800 out=8 parallelism=reduction
  return *std::max_element(x.begin(), x.end());
}

// A search may stop at the first element.
bool broken(const Vector &x) {
  // expect: in=8..800:upper out=1
  return std::any_of(x.begin(), x.end(), [](double v) { return std::isnan(v); });
}

void keep(const Vector &x, double *kept) {
  // The position that it returns is a result too.
  // expect: in=800 out=0..808:upper
  std::copy_if(x.begin(), x.end(), kept, [](double v) { return v > 0; });
}

void mirror(Vector &x) {
  // expect: in=800 out=800 parallelism=parallel
  std::reverse(x.begin(), x.end());
}

void backwards(const Vector &x, Vector &y) {
  // expect: in=800 out=800 parallelism=parallel
  std::copy(x.rbegin(), x.rend(), y.begin());
}

double appended(const Vector &x) {
  Vector y;
  std::transform(x.begin(), x.end(), std::back_inserter(y), [](double v) { return -v; });
  // expect: in=800 out=8 flops=100 parallelism=reduction
  return std::accumulate(y.begin(), y.end(), 0.0);
}

// An algorithm inside a loop is part of that loop.
void rows(const double *a, const double *v, double *y, int n) {
  // expect: in=20400 out=400 flops=5000 parallelism=parallel
  for (int i = 0; i < n; ++i)
    y[i] = std::inner_product(a + i * n, a + (i + 1) * n, v, 0.0);
}

struct Pair {
  float low, high;
};
static Pair operator+(const Pair &a, const Pair &b) { return {a.low + b.low, a.high + b.high}; }

Pair own_operator(const std::vector<Pair> &x) {
  // expect: in=800 out=8 flops=200 parallelism=reduction
  return std::accumulate(x.begin(), x.end(), Pair{});
}

// Each trip reads what the one before wrote.
void shifted(double *a, int n) {
  // expect: in=8 out=392 parallelism=serial
  std::transform(a, a + n - 1, a + 1, [](double v) { return v + 1; });
}

void sorted(Vector &x) {
  // expect: in=800 out=0..800:upper
  std::sort(x.begin(), x.end(), std::greater<>());
}

void located(const Vector &x, const double *sought, int *cell, int n) {
  // expect: in=408..1200:upper out=200 parallelism=parallel
  for (int i = 0; i < n; ++i)
    cell[i] = std::upper_bound(x.begin(), x.end(), sought[i]) - x.begin();
}
