// run: --param n=100 --param 'v.size()=50' -- -std=c++17
// needs: tbb
#include <functional>
#include <tbb/tbb.h>
#include <vector>

void indices(int n, const float *a, float *b) {
  // expect: in=400 out=400 flops=100 parallelism=parallel
  tbb::parallel_for(0, n, [=](auto i) { b[i] = 2 * a[i]; });
  // expect: in=136 out=136 parallelism=parallel
  tbb::parallel_for(0, n, 3, [=](int i) { b[i] = a[i]; }, tbb::static_partitioner());
}

void tiles(int n, const double *a, double *t) {
  // expect: in=80000 out=80000 parallelism=parallel
  tbb::parallel_for(tbb::blocked_range2d<int>(0, n, 0, n), [&](const auto &tile) {
    for (int i = tile.rows().begin(); i < tile.rows().end(); ++i)
      for (int j = tile.cols().begin(); j < tile.cols().end(); ++j)
        t[j * n + i] = a[i * n + j];
  });
}

double dot(int n, const double *x, const double *y) {
  // expect: in=1600 out=8 flops=200 parallelism=reduction
  return oneapi::tbb::parallel_reduce(
      tbb::blocked_range<std::size_t>(0, n), 0.0,
      [=](const tbb::blocked_range<std::size_t> &chunk, double sum) {
        for (std::size_t i = chunk.begin(); i != chunk.end(); ++i)
          sum += x[i] * y[i];
        return sum;
      },
      std::plus<double>());
}

struct Sum {
  explicit Sum(const float *values) : values(values) {}
  Sum(Sum &other, tbb::split) : values(other.values) {}
  void operator()(const tbb::blocked_range<int> &chunk) {
    for (int i = chunk.begin(); i != chunk.end(); ++i)
      total += values[i];
  }
  void join(const Sum &other) { total += other.total; }
  const float *values;
  float total = 0;
};

float with_body(int n, const float *a) {
  Sum sum(a);
  // expect: in=400 out=4 flops=100 parallelism=reduction
  tbb::parallel_reduce(tbb::blocked_range<int>(0, n), sum);
  return sum.total;
}

void each(std::vector<float> &v) {
  tbb::task_arena arena(4);
  arena.execute([&] {
    // expect: in=200 out=200 flops=50 parallelism=parallel
    tbb::parallel_for_each(v, [](float &x) { x += 1; });
  });
}
