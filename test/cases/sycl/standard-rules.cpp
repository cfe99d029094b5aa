// run: --param n=100 -- -std=c++17
// needs: sycl
// expect-clean
#include <sycl/sycl.hpp>
#include <vector>

// What lies outside the range is preserved, so it is sent in spite of no_init.
// expect-function: placeholder_on_part declared_in=400 declared_out=400
void placeholder_on_part(sycl::queue &q, size_t n, float *y) {
  sycl::buffer<float> values(y, sycl::range(n));
  sycl::accessor part(values, sycl::range(n - 1), sycl::write_only, sycl::no_init);
  q.submit([&](sycl::handler &h) {
    h.require(part);
    h.parallel_for(n - 1, [=](auto &i) { part[i] = 1; });
  });
}

// The last column has gaps between its elements, and the kernel reads just those.
// expect-function: column_copied declared_in=400 declared_out=400
void column_copied(sycl::queue &q, size_t n, const float *x, float *y) {
  sycl::buffer<float, 2> grid{sycl::range(n, n)};
  sycl::buffer<float> result(y, sycl::range(n));
  q.submit([&](sycl::handler &h) {
    h.copy(x, sycl::accessor(grid, h, sycl::range<2>(n, 1), sycl::id<2>(0, n - 1), sycl::write_only));
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor from(grid, h, sycl::read_only);
    sycl::accessor to(result, h, sycl::write_only, sycl::no_init);
    h.parallel_for(n, [=](sycl::id<1> i) { to[i] = from[i[0]][n - 1]; });
  });
}

// expect-function: reinterpreted declared_in=400 declared_out=400
void reinterpreted(sycl::queue &q, size_t n, float *y) {
  sycl::buffer<float> values(y, sycl::range(n));
  auto bytes = values.reinterpret<unsigned char>();
  q.submit([&](sycl::handler &h) {
    sycl::accessor each(bytes, h);
    // expect: in=400 out=400
    h.parallel_for(bytes.get_range(), [=](sycl::id<1> i) { each[i] ^= 1; });
  });
}

// expect-function: final_iterator declared_in=0 declared_out=400
float final_iterator(sycl::queue &q, size_t n) {
  std::vector<float> y(n);
  {
    sycl::buffer<float> values{sycl::range(n)};
    values.set_final_data(y.begin());
    q.submit([&](sycl::handler &h) {
      sycl::accessor each(values, h, sycl::write_only, sycl::no_init);
      h.parallel_for(n, [=](sycl::id<1> i) { each[i] = 1; });
    });
  }
  return y[0];
}
