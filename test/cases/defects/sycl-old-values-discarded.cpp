// run: -- -std=c++17
#include <sycl/sycl.hpp>

void twice(float *h) {
  sycl::queue queue;
  sycl::buffer<float> values(h, sycl::range<1>(1024));
  queue.submit([&](sycl::handler &group) {
    // expect-finding: missing-copy-in
    auto x = values.get_access<sycl::access::mode::discard_read_write>(group);
    group.parallel_for(sycl::range<1>(1024), [=](sycl::id<1> i) { x[i] *= 2; });
  });
}
