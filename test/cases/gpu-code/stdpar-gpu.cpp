// run: -- -std=c++17 -stdpar=gpu
// expect-clean
#include <algorithm>
#include <execution>
#include <vector>
// expect-function: f launches=1
double f() {
  std::vector<double> v(1000, 1);
  // expect: in=8000 out=8000
  std::for_each(std::execution::par_unseq, v.begin(), v.end(), [](double &x) { x *= 2; });
  double sum = 0;
  for (double x : v) sum += x;
  return sum;
}
