// run: --param n=1024 --param steps=10 -- -std=c++17
// needs: sycl
// One mistake in each function.
#include <sycl/sycl.hpp>
#include <vector>

static void add(sycl::queue &q, sycl::buffer<float> &x, sycl::buffer<float> &y) {
  q.submit([&](sycl::handler &h) {
    sycl::accessor from(x, h, sycl::read_only);
    sycl::accessor to(y, h);
    h.parallel_for(x.get_range(), [=](auto i) { to[i] += from[i]; });
  });
}

void old_write_mode(sycl::queue &q, size_t n, float *y) {
  sycl::buffer<float> out(y, n);
  q.submit([&](sycl::handler &h) {
    // expect-finding: unneeded-copy-in
    auto to = out.get_access<sycl::access::mode::write>(h);
    h.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { to[i] = 1; });
  });
}

void overwritten(sycl::queue &q, size_t n, float *y) {
  sycl::buffer<float> out(y, n);
  q.submit([&](sycl::handler &h) {
    // expect-finding: unneeded-copy-in
    sycl::accessor to(out, h, sycl::write_only);
    h.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { to[i] = 1; });
  });
}

void only_read(sycl::queue &q, size_t n, float *x, float *y) {
  sycl::buffer<float> in(x, n);
  sycl::buffer<float> out(y, n);
  q.submit([&](sycl::handler &h) {
    // expect-finding: unneeded-copy-out
    sycl::accessor from(in, h, sycl::read_write);
    sycl::accessor to(out, h, sycl::write_only, sycl::no_init);
    h.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { to[i] = from[i]; });
  });
}

void discarded_but_read(sycl::queue &q, size_t n, float *y) {
  sycl::buffer<float> both(y, n);
  q.submit([&](sycl::handler &h) {
    // expect-finding: missing-copy-in
    sycl::accessor a(both, h, sycl::read_write, sycl::no_init);
    h.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { a[i] *= 2; });
  });
}

void usm_count_not_bytes(sycl::queue &q, size_t n, const float *x, float *d_y) {
  float *d_x = sycl::malloc_device<float>(n, q);
  // expect-finding: section-too-small
  q.memcpy(d_x, x, n).wait();
  q.parallel_for(n, [=](sycl::id<1> i) { d_y[i] = d_x[i]; }).wait();
  sycl::free(d_x, q);
}

float host_memory(sycl::queue &q, size_t n) {
  std::vector<float> y(n);
  float *data = y.data();
  // expect-finding: unmapped-pointer
  q.parallel_for(n, [=](sycl::id<1> i) { data[i] = 1; }).wait();
  return y[0];
}

void buffer_each_step(sycl::queue &q, size_t n, int steps, const float *x, float *y) {
  sycl::buffer<float> sum(y, n);
  for (int t = 0; t < steps; ++t) {
    // expect-finding: transfer-in-loop
    sycl::buffer<float> term(x, n);
    add(q, term, sum);
  }
}
