// run: --param n=1000 -- -std=c++17
// needs: sycl
// expect-clean
#include <sycl/sycl.hpp>

// A sum that starts from the identity needs no copy in.
// expect-function: norm declared_in=4000 declared_out=4
float norm(sycl::queue &q, size_t n, const float *x) {
  sycl::buffer<float> values(x, n), total(1);
  q.submit([&](sycl::handler &h) {
    sycl::accessor v(values, h, sycl::read_only);
    auto sum = sycl::reduction(total, h, sycl::plus<>(), sycl::property::reduction::initialize_to_identity());
    // expect: in=4000 out=4 flops=2000 parallelism=reduction
    h.parallel_for(sycl::range<1>(n), sum, [=](sycl::id<1> i, auto &s) { s += v[i] * v[i]; });
  });
  return total.get_host_access(sycl::read_only)[0];
}

void extremes(sycl::queue &q, size_t n, const int *x, int *least, int *most) {
  // expect: in=4000 out=8 parallelism=reduction
  q.parallel_for(sycl::range<1>(n), sycl::reduction(least, sycl::minimum<int>()),
                 sycl::reduction(most, sycl::maximum<int>()), [=](sycl::id<1> i, auto &low, auto &high) {
                   low.combine(x[i]);
                   high.combine(x[i]);
                 });
}

void bins(sycl::queue &q, size_t n, int *count) {
  // expect: in=64 out=64 parallelism=reduction
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(count[i[0] % 16]) += 1;
  });
}

void lanes(sycl::queue &q, size_t n, const sycl::float4 *x, sycl::float4 *y, float *z) {
  // expect: in=16000 out=20000 flops=4000 parallelism=parallel
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) {
    y[i] = x[i] * 2.0f;
    z[i] = sycl::sqrt(x[i].y());
  });
}
