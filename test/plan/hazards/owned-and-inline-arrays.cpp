// tool: rewrite --all
// args: 30
// launches: 15
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

class Image {
public:
  Image(size_t rows, size_t columns) : pixels(new float[rows * columns]()), rows(rows), columns(columns) {}
  float *operator[](size_t row) { return pixels.get() + row * columns; }
  const float *operator[](size_t row) const { return pixels.get() + row * columns; }

  std::unique_ptr<float[]> pixels;
  size_t rows, columns;
};

static void blur(const Image &from, Image &to) {
  for (size_t i = 1; i < from.rows - 1; i++)
    for (size_t j = 1; j < from.columns - 1; j++)
      to[i][j] = 0.5f * (from[i - 1][j] + from[i][j + 1]);
}

struct Lattice {
  std::array<double, 3> weights{{0.25, 0.5, 0.25}};
  std::array<int, 3> shifts{{-1, 0, 1}};
  std::vector<double> f, g;
  int n;

  explicit Lattice(int n) : f(n), g(n), n(n) {}
  double pull(double x) const {
    double sum = 0;
    for (const auto &other : f) {
      sum += other - x;
    }
    return sum / n;
  }
  void step() {
    for (int i = 1; i < n - 1; i++) {
      double sum = pull(f[i]);
      for (int q = 0; q < 3; q++)
        sum += weights[q] * f[i + shifts[q]];
      g[i] = sum;
    }
    f.swap(g);
    weights[0] *= 0.5;
  }
};

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  Image a(n, n), b(n, n);
  Lattice lattice(n);
  std::vector<double> ramp(n);
  a[1][4] = lattice.f[3] = 1;
  for (int t = 0; t < 3; t++) {
    blur(a, b);
    std::swap(a, b);
    lattice.step();
    std::iota(ramp.begin(), ramp.end(), 2.0);
    std::fill(&ramp[1], &ramp[n - 1], t);
    const long high = std::count_if(ramp.begin(), ramp.end(), [](double x) { return x > 1; });
    printf("%g %g %ld\n", a[2][3], lattice.f[4], high);
  }
}
