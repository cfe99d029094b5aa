// run: --param n=100 -- -std=c++17
// The ways that a time loop hands one step's result to the next.
#include <array>
#include <utility>
#include <vector>

using Vector = std::vector<double>;

void by_swap(Vector &a, Vector &b, int n) {
  a.resize(n);
  b.resize(n);
  // expect: in=816 out=1568
  for (int t = 0; t < 4; ++t) {
    // expect: in=800 out=784 parallelism=parallel
    for (int i = 1; i < n - 1; ++i)
      b[i] = a[i - 1] + a[i + 1];
    std::swap(a, b);
  }
}

void by_copy(Vector &a, Vector &b, int n) {
  a.resize(n);
  b.resize(n);
  // expect: in=816 out=1584
  for (int t = 0; t < 4; ++t) {
    for (int i = 1; i < n - 1; ++i)
      b[i] = a[i - 1] + a[i + 1];
    a = b;
  }
}

static Vector operator+(const Vector &a, const Vector &b) {
  Vector sum(a.size());
  // expect: in=1600 out=800 flops=100 parallelism=parallel
  for (std::size_t i = 0; i < a.size(); ++i)
    sum[i] = a[i] + b[i];
  return sum;
}

Vector by_value(int n) {
  Vector a(n), b(n, 1.0);
  // expect: in=1600 out=800 flops=300
  for (int t = 0; t < 3; ++t)
    a = a + b;
  return a;
}

class Levels {
public:
  explicit Levels(int n) : size(n) {
    u[0].resize(n);
    u[1].resize(n);
  }
  void step(int t) {
    const Vector &now = u[t % 2];
    Vector &next = u[1 - t % 2];
    // expect: in=800..816 out=800 parallelism=parallel
    for (int i = 0; i < size; ++i)
      next[i] = now[i];
  }

private:
  std::array<Vector, 2> u;
  int size;
};

Levels by_parity(int n) {
  Levels levels(n);
  for (int t = 0; t < 4; ++t)
    levels.step(t);
  return levels;
}
