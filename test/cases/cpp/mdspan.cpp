// run: --param n=10 --param m=20 --param 'a.extent(0)=4' --param 'a.extent(1)=5' -- -std=c++23
#include <mdspan>
#include <vector>

using Matrix = std::mdspan<double, std::dextents<int, 2>>;

void negate(Matrix a) {
  // expect: in=160 out=160 parallelism=parallel
  for (int i = 0; i < a.extent(0); ++i)
    for (int j = 0; j < a.extent(1); ++j)
      a[i, j] = -a[i, j];
}

void transpose(const float *from, std::vector<float> &to, int n, int m) {
  std::mdspan in(from, n, m);
  std::mdspan<float, std::dextents<std::size_t, 2>, std::layout_left> out(to.data(), n, m);
  // expect: in=800 out=800 parallelism=parallel
  for (std::size_t i = 0; i < in.extent(0); ++i)
    for (std::size_t j = 0; j < in.extents().extent(1); ++j)
      out[i, j] = in[i, j];
}

void heights(double *points, int n) {
  std::mdspan<double, std::extents<int, std::dynamic_extent, 3>> p(points, n);
  // expect: in=160 out=80 flops=10 parallelism=parallel
  for (int i = 0; i < p.extent(0); ++i)
    p[i, 2] = p[i, 0] * p[i, 1];
}
