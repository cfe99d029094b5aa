// Vectors, members of `this`, and a scope that spans calls.
#include <cstdio>
#include <vector>

class Rod {
public:
  explicit Rod(int n) : n_(n), now_(n, 1.0), next_(n, 1.0) { now_[n / 2] = 9; }

  void step() {
    for (int i = 1; i < n_ - 1; ++i)
      next_[i] = now_[i] + rate_ * (now_[i - 1] - 2 * now_[i] + now_[i + 1]);
    now_.swap(next_);
  }

  void run(int steps) {
    for (int t = 0; t < steps; ++t)
      step();
  }

  void print() const {
    for (int i = 0; i < n_; ++i)
      std::printf("%g\n", now_[i]);
  }

private:
  int n_;
  double rate_ = 0.25;
  std::vector<double> now_, next_;
};

static double dot(const std::vector<double> &x, const std::vector<double> &y) {
  double sum = 0;
  for (size_t i = 0; i < x.size(); ++i)
    sum += x[i] * y[i];
  return sum;
}

int main() {
  Rod rod(40);
  rod.run(7);
  rod.print();
  std::vector<double> x(50), y(50);
  for (size_t i = 0; i < x.size(); ++i) {
    x[i] = i;
    y[i] = 2;
  }
  std::printf("%g\n", dot(x, y));
}
