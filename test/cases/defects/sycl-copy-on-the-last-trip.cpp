// run: -- -std=c++17
#include <sycl/sycl.hpp>

float relax(float *h, int steps) {
  sycl::queue queue{sycl::property::queue::in_order()};
  float *d = sycl::malloc_device<float>(1024, queue);
  float *spare = sycl::malloc_device<float>(1024, queue);
  for (int t = 0; t < steps; ++t) {
    queue.parallel_for(sycl::range<1>(1024), [=](sycl::id<1> i) { d[i] = t; }).wait();
    if (t == steps - 1)
      queue.memcpy(h, d, 4096);
  }
  // The standard does not say that this waits.
  sycl::free(spare, queue);
  // expect-finding: missing-wait
  return h[0];
}
