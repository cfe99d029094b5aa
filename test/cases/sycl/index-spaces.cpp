// run: --param n=64 -- -std=c++17
// needs: sycl
// Every way to name a work-item, in the spellings of 1.2.1 and of 2020.
// expect-clean
#include <CL/sycl.hpp>
using namespace cl::sycl;

void tiles(queue &q, size_t n, const float *x, float *y) {
  // expect: in=16384 out=16384 flops=4096 parallelism=parallel
  q.parallel_for(nd_range<2>({n, n}, {8, 8}), [=](nd_item<2> item) {
    const size_t row = item.get_group(0) * 8 + item.get_local_id(0);
    y[row * n + item.get_global_id(1)] = 2 * x[item.get_global_linear_id()];
  });
}

void box(queue &q, size_t n, double *x) {
  buffer<double, 3> cube(x, range<3>(n, 4, 8));
  q.submit([&](handler &h) {
    auto a = cube.get_access<access::mode::read_write>(h);
    // expect: in=16384 out=8192 declared_in=16384 declared_out=16384 flops=1024 parallelism=parallel
    h.parallel_for<class Fold>(range<3>(n, 4, 4), [=](id<3> at) {
      a[at] += a[at[0]][at[1]][at[2] + 4];
    });
  });
}

void neighbours(queue &q, size_t n, const float *x, float *y) {
  // expect: in=256 out=248 flops=62 parallelism=parallel
  q.parallel_for(range<1>(n - 2), [=](id<1> i) { y[i + 1] = x[i] + x[i + 2]; });
}

void window(queue &q, buffer<float> &values) {
  q.submit([&](handler &h) {
    accessor a(values, h, range<1>(10), id<1>(5));
    // expect: in=40 out=40 flops=10
    h.parallel_for(a.get_range(), [=](id<1> i) { a[i] += 1; });
  });
}

void hierarchy(queue &q, size_t n, float *x) {
  q.submit([&](handler &h) {
    // expect: in=4096 out=4096 flops=1024 parallelism=parallel
    h.parallel_for_work_group(range<1>(n), range<1>(16), [=](group<1> g) {
      g.parallel_for_work_item([&](h_item<1> item) { x[item.get_global_id(0)] += 1; });
    });
  });
}

void alone(queue &q, size_t n, float *x) {
  // expect: in=256 out=252 flops=63
  q.single_task([=] {
    for (size_t i = 1; i < n; ++i)
      x[i] += x[i - 1];
  });
}
