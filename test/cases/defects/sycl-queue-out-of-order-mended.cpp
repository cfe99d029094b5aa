// run: -- -std=c++17
// expect-clean
#include <sycl/sycl.hpp>
void twice(float *h, int steps) {
  sycl::queue queue;
  float *d = sycl::malloc_device<float>(1024, queue);
  sycl::event last = queue.memcpy(d, h, 4096);
  for (int t = 0; t < steps; ++t)
    last = queue.submit([&](sycl::handler &group) {
      group.depends_on(last);
      group.parallel_for(sycl::range<1>(1024), [=](sycl::id<1> i) { d[i] *= 2; });
    });
  queue.memcpy(h, d, 4096, last).wait();
  sycl::free(d, queue);
}
