// run: -- -std=c++17
// needs: sycl
#include <sycl/sycl.hpp>

void upper(sycl::queue &queue, const sycl::float4 *in, float *out, int *exponent) {
  // expect: in=800 out=800
  queue.parallel_for(100, [=](sycl::id<1> i) {
    const sycl::float2 half = in[i].hi();
    out[i] = sycl::frexp(half.x() + half.y(), exponent + i);
  });
}
