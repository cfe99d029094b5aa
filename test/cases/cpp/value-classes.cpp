// run: --param n=100 --param c.n=100 --param 'bodies.size()=50' -- -std=c++17
#include <cmath>
#include <vector>

struct Vec3 {
  Vec3(double x = 0, double y = 0, double z = 0) : x(x), y(y), z(z) {}
  Vec3 &operator+=(const Vec3 &o) {
    x += o.x, y += o.y, z += o.z;
    return *this;
  }
  friend Vec3 operator-(const Vec3 &a, const Vec3 &b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec3 operator*(double s, Vec3 a) { return Vec3(s * a.x, s * a.y, s * a.z); }
  double x, y, z;
};

struct Body {
  Vec3 position, velocity;
  double mass;
};

void drift(std::vector<Body> &bodies, double dt) {
  // expect: in=2400 out=1200 flops=300 parallelism=parallel
  for (Body &body : bodies)
    body.position += dt * body.velocity;
}

Vec3 momentum(const std::vector<Body> &bodies) {
  Vec3 total;
  // expect: in=1600 out=24 flops=300 parallelism=reduction
  for (const auto &[position, velocity, mass] : bodies)
    total += mass * velocity;
  return total;
}

void pull(std::vector<Body> &bodies) {
  // expect: in=2800 out=1200 flops=22650 parallelism=parallel
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Vec3 sum;
    for (std::size_t j = 0; j < bodies.size(); ++j)
      sum += bodies[j].mass * (bodies[j].position - bodies[i].position);
    bodies[i].velocity += sum;
  }
}

template <class T> struct Strided {
  T *first;
  int step;
  T &operator[](int i) const { return first[i * step]; }
  Strided every(int k) const { return {first, step * k}; }
};

void thin(float *a, int n) {
  const Strided<float> evens = Strided<float>{a, 1}.every(2), odds{a + 1, 2};
  // expect: in=400 out=400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    evens[i] = odds[i];
}

// Expression templates: the loop is in the assignment.
template <class L, class R> struct Sum {
  const L &left;
  const R &right;
  double operator[](int i) const { return left[i] + right[i]; }
};

struct Series {
  explicit Series(int n) : n(n), values(new double[n]) {}
  ~Series() { delete[] values; }
  double operator[](int i) const { return values[i]; }
  template <class E> void operator=(const E &from) {
    // expect: in=1600 out=800 flops=200 parallelism=parallel
    for (int i = 0; i < n; ++i)
      values[i] = from[i];
  }
  int n;
  double *values;
};

template <class L> Sum<L, Series> operator+(const L &left, const Series &right) {
  return {left, right};
}

void combine(Series &c, const Series &a, const Series &b) { c = a + b + a; }

struct Law {
  virtual double pressure(double density) const = 0;
};
struct IdealGas final : Law {
  double pressure(double density) const override { return 0.4 * density; }
};

void known_law(const double *density, double *p, int n) {
  const IdealGas gas;
  const Law &law = gas;
  // expect: in=800 out=800 flops=100 parallelism=parallel
  for (int i = 0; i < n; ++i)
    p[i] = law.pressure(density[i]);
}
