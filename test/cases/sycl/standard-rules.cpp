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

static void step(sycl::queue &q, sycl::buffer<float> &now, sycl::buffer<float> &next) {
  q.submit([&](sycl::handler &h) {
    sycl::accessor from(now, h, sycl::read_only);
    sycl::accessor to(next, h, sycl::write_only, sycl::no_init);
    h.parallel_for(now.get_range(), [=](sycl::id<1> i) { to[i] = from[i] / 2; });
  });
}

// expect-function: swapped declared_in=400 declared_out=400
void swapped(sycl::queue &q, size_t n, float *y) {
  sycl::buffer<float> now(y, sycl::range(n)), next{sycl::range(n)};
  for (int t = 0; t < 6; ++t) {
    step(q, now, next);
    std::swap(now, next);
  }
}

// expect-function: kept_in_a_vector declared_out=unknown
float kept_in_a_vector(sycl::queue &q, size_t n) {
  std::vector<float> x(n, 1), y(n);
  {
    std::vector<sycl::buffer<float>> both;
    both.emplace_back(x.data(), sycl::range(n));
    both.emplace_back(y.data(), sycl::range(n));
    step(q, both[0], both[1]);
  }
  return y[0];
}

// Either pointer may be the device's.
// expect-function: direction_not_known declared_in=unknown
void direction_not_known(sycl::queue &q, size_t n, const float *from, float *to) {
  q.memcpy(to, from, n * sizeof(float)).wait();
  q.parallel_for(n, [=](sycl::id<1> i) { to[i] *= 2; });
}
