// run: --param n=100 -- -std=c++20
#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

float lowest(const float *a, const float *b, int n) {
  float least = std::numeric_limits<float>::max();
  // expect: in=800 out=4 flops=0 parallelism=reduction
  for (int i = 0; i < n; ++i)
    least = std::min({least, a[i], b[i]});
  return least;
}

void clamped(const float *a, float *b, int n) {
  // expect: in=400 out=400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    b[i] = a[std::clamp(i - 1, 0, n - 1)] + a[std::min(i + 1, n - 1)];
}

void swapped(double *a, double *b, int n) {
  // expect: in=1600 out=1600 parallelism=parallel
  for (int i = 0; i < n; ++i)
    std::swap(a[i], b[i]);
}

static std::pair<int, int> middle(int n) { return {n / 4, 3 * n / 4}; }
static std::tuple<int, float> both(int n) { return std::make_tuple(n / 2, 1.0f); }

void bindings(float *a, int n) {
  const auto [first, last] = middle(n);
  // expect: in=0 out=200 parallelism=parallel
  for (int i = first; i < last; ++i)
    a[i] = 0;
  int count;
  float value;
  std::tie(count, value) = both(n);
  // expect: in=0 out=200 parallelism=parallel
  for (int i = 0; i < count; ++i)
    a[i] = value;
}

void edges(const std::vector<std::pair<int, double>> &weighted, double *w, int n) {
  // expect: in=800 out=800 parallelism=parallel
  for (int i = 0; i < n; ++i) {
    const auto &[to, weight] = weighted[i];
    w[i] = weight;
  }
}

void optional_size(float *a, int n) {
  std::optional<int> limit;
  limit = n / 2;
  // expect: in=0 out=200 parallelism=parallel
  for (int i = 0; i < limit.value_or(n); ++i)
    a[i] = 0;
}

void extents(float *a, int n) {
  const std::array<int, 2> dims{n, 3};
  // expect: in=0..8 out=1200 parallelism=parallel
  for (int i = 0; i < dims[0]; ++i)
    for (int j = 0; j < dims[1]; ++j)
      a[i * dims[1] + j] = 0;
}

void known_target(const double *a, double *b, int n) {
  std::function<double(int)> sample = [a](int i) { return 2 * a[i]; };
  // expect: in=800 out=800 flops=100 parallelism=parallel
  for (int i = 0; i < n; ++i)
    b[i] = sample(i);
}

void unknown_target(const std::function<double(int)> &sample, double *b, int n) {
  // expect: in=unknown parallelism=unknown
  for (int i = 0; i < n; ++i)
    b[i] = sample(i);
}

void tally(std::atomic<int> *bins, int n) {
  // expect: in=400 out=400
  for (int i = 0; i < n; ++i)
    bins[i].fetch_add(2, std::memory_order_relaxed);
}

struct Field {
  explicit Field(int cells) : values(cells) {}
  std::vector<float> values;
};

std::shared_ptr<Field> shared(int n) {
  auto field = std::make_shared<Field>(2 * n);
  auto other = std::make_unique<Field>(n);
  // expect: in=400 out=400 parallelism=parallel
  for (std::size_t i = 0; i < other->values.size(); ++i)
    field->values[i] = other->values[i];
  // expect: in=800 out=800 parallelism=parallel
  for (float &v : field->values)
    v += 1;
  return field;
}
