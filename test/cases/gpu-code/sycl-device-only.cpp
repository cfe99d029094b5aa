// run: -- -fsycl
#include <sycl/sycl.hpp>
static_assert(SYCL_LANGUAGE_VERSION >= 202001);
void f(sycl::queue &q, float *x) {
  // expect: in=0 out=400 kernel=Clear
  q.parallel_for<class Clear>(100, [=](sycl::id<1> i) {
#ifdef __SYCL_DEVICE_ONLY__
    x[i] = 0;
#endif
  });
}
