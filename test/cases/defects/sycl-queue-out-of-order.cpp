// run: -- -std=c++17
#include <sycl/sycl.hpp>
void twice(float *h) {
  sycl::queue queue;
  float *d = sycl::malloc_device<float>(1024, queue);
  queue.memcpy(d, h, 4096);
  // expect-finding: missing-wait
  queue.parallel_for(sycl::range<1>(1024), [=](sycl::id<1> i) { d[i] *= 2; }).wait();
  queue.memcpy(h, d, 4096).wait();
  sycl::free(d, queue);
}
