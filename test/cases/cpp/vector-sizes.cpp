// run: --param n=100 -- -std=c++17
// A vector's size follows it through everything that changes or moves it.
#include <utility>
#include <vector>

void resized(std::vector<float> &v, int n) {
  v.resize(3 * n);
  // expect: in=0 out=1200 parallelism=parallel
  for (auto &x : v)
    x = 1;
}

void assigned(std::vector<double> &v, int n) {
  v.assign(n + 1, 2.0);
  // expect: in=808 out=808 flops=101 parallelism=parallel
  for (std::size_t i = 0; i < v.size(); ++i)
    v[i] *= v[i];
}

double pushed(int n) {
  std::vector<double> v;
  v.reserve(n);
  for (int i = 0; i < n; ++i)
    v.push_back(i);
  v.emplace_back(0.5);
  double sum = 0;
  // expect: in=808 out=8 flops=101 parallelism=reduction
  for (double x : v)
    sum += x;
  return sum;
}

static std::vector<int> made(int n) {
  std::vector<int> v(n, 7);
  return v;
}

int moved(int n) {
  std::vector<int> first = made(n), second(5);
  std::vector<int> third = std::move(first);
  second.swap(third);
  int sum = 0;
  // expect: in=400 out=4 parallelism=reduction
  for (int x : second)
    sum += x;
  // expect: in=20 out=4 parallelism=reduction
  for (int x : third)
    sum += x;
  return sum;
}

float joined(const float *a, int n) {
  std::vector<float> v(a, a + n), tail{1, 2, 3};
  v.insert(v.end(), tail.begin(), tail.end());
  v.erase(v.begin());
  v.pop_back();
  float sum = 0;
  // expect: in=404 out=4 flops=101 parallelism=reduction
  for (auto it = v.rbegin(); it != v.rend(); ++it)
    sum += *it;
  return sum;
}

// A copy has memory of its own, so the trips are independent.
void smoothed(std::vector<double> &u, int n) {
  u.resize(n);
  const std::vector<double> old = u;
  // expect: in=800 out=784 flops=98 parallelism=parallel
  for (std::size_t i = 1; i + 1 < old.size(); ++i)
    u[i] = old[i - 1] + old[i + 1];
}

// Scratch that nothing reads afterwards is not in `out`.
double scratch(const double *a, int n) {
  std::vector<double> squares(n);
  double sum = 0;
  // expect: in=800 out=8 parallelism=reduction
  for (int i = 0; i < n; ++i) {
    squares[i] = a[i] * a[i];
    sum += squares[i];
  }
  return sum;
}
