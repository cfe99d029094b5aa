// run: -- -std=c++20
// A lambda in a vector holds a reference to the size.
#include <stdlib.h>
void add(long n, double *x) {
  // expect: in=~400
  for (long i = 0; i < n; i++)
    x[i] += 1;
}
#include <functional>
#include <vector>
static double X[100000];
int main(int argc, char **argv) {
  int n = 10;
  std::vector<std::function<void()>> f;
  for (int i = 0; i < argc; i++)
    f.push_back([&] { n = 50; });
  for (auto &g : f)
    g();
  add(n, X);
}
