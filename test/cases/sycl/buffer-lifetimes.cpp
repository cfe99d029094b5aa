// run: --param n=1000 -- -std=c++17
// needs: sycl
// Copies of a buffer are one buffer, and only some buffers write back.
// expect-clean
#include <sycl/sycl.hpp>
#include <vector>

static void twice(sycl::queue &q, sycl::buffer<float> values) {
  q.submit([&](sycl::handler &h) {
    auto v = values.get_access(h);
    h.parallel_for(values.get_range(), [=](sycl::item<1> i) { v[i] *= 2; });
  });
}

// expect-function: by_value declared_in=4000 declared_out=4000
void by_value(sycl::queue &q, size_t n, float *x) {
  sycl::buffer<float> values(x, n);
  twice(q, values);
  twice(q, values);
}

// expect-function: from_iterators declared_in=4000 declared_out=0
void from_iterators(sycl::queue &q, size_t n, float *x) {
  sycl::buffer<float> values(x, x + n);
  twice(q, values);
}

// expect-function: no_final_data declared_in=4000 declared_out=0
void no_final_data(sycl::queue &q, size_t n, float *x) {
  sycl::buffer<float> values(x, n);
  values.set_final_data(nullptr);
  twice(q, values);
}

// expect-function: changed_between declared_in=8000 declared_out=8000
void changed_between(sycl::queue &q, size_t n, float *x) {
  sycl::buffer<float> values(x, n);
  twice(q, values);
  sycl::host_accessor{values}[0] = 1;
  twice(q, values);
}

// expect-function: host_task declared_in=4000 declared_out=4000
void host_task(sycl::queue &q, size_t n, float *x, float *first) {
  sycl::buffer<float> values(x, n);
  twice(q, values);
  q.submit([&](sycl::handler &h) {
    sycl::accessor v(values, h, sycl::read_only_host_task);
    h.host_task([=] { *first = v[0]; });
  });
}

// expect-function: explicit_copies declared_in=4000 declared_out=4000
void explicit_copies(sycl::queue &q, size_t n, const float *x, float *y) {
  sycl::buffer<float> values{sycl::range<1>(n)};
  q.submit([&](sycl::handler &h) { h.copy(x, values.get_access(h, sycl::write_only, sycl::no_init)); });
  twice(q, values);
  q.submit([&](sycl::handler &h) { h.copy(values.get_access(h, sycl::read_only), y); });
}
