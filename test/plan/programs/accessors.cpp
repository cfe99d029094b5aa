#include <cstdio>
#include <vector>

class Mesh {
public:
  explicit Mesh(int n) : x_(n), v_(n), n_(n) {}
  double &x(int i) { return x_[i]; }
  double &v(int i) { return v_[i]; }
  int size() const { return n_; }

private:
  std::vector<double> x_, v_;
  int n_;
};

struct Step {
  double dt, drag;
};

static double slowed(Step step, double v) {
  if (v < 0)
    v = -v;
  return v - step.drag * step.dt * v;
}

static void advance(Mesh &mesh, Step step) {
  const int n = mesh.size();
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; ++i)
      mesh.v(i) = slowed(step, mesh.v(i));
#pragma omp for nowait
    for (int i = 0; i < n; ++i)
      mesh.x(i) += step.dt * mesh.v(i);
  }
}

int main() {
  Mesh mesh(64);
  for (int i = 0; i < mesh.size(); ++i)
    mesh.v(i) = i % 5;
  for (int t = 0; t < 3; ++t)
    advance(mesh, {0.5, 0.25});
  double sum = 0;
  for (int i = 0; i < mesh.size(); ++i)
    sum += mesh.x(i);
  std::printf("%g\n", sum);
}
