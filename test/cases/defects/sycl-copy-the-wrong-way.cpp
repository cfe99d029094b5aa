// run: -- -std=c++17
// needs: sycl
// The last copy has its arguments the wrong way round, so the squares never reach the host.
// expect-found: missing-copy-out
#include <cstdio>
#include <cstdlib>
#include <sycl/sycl.hpp>

int main() {
  const size_t n = 1024;
  sycl::queue queue{sycl::property::queue::in_order()};
  float *host = (float *)malloc(n * sizeof(float));
  float *device = sycl::malloc_device<float>(n, queue);
  queue.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { device[i] = i * i; });
  queue.memcpy(device, host, n * sizeof(float)).wait();
  for (size_t i = 0; i < n; ++i)
    printf("%g\n", host[i]);
  sycl::free(device, queue);
  free(host);
}
