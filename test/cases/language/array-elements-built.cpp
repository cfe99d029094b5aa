// run: --param n=10 -- -std=c++20
// Each element of an array is initialised or copied as its class says.
#include <vector>

struct Preset { int n = 10; };
struct Defaulted { int n; Defaulted(int k = 10) : n(k) {} };

void after_the_list(double *a) {
  Preset p[3] = {{2}};
  // expect: out=96
  for (int i = 0; i < p[0].n + p[2].n; ++i) a[i] = 1;
}

void new_with_a_list(double *a) {
  Preset *p = new Preset[2]{{2}};
  // expect: out=96
  for (int i = 0; i < p[0].n + p[1].n; ++i) a[i] = 1;
}

void new_with_a_default_argument(double *a) {
  Defaulted *p = new Defaulted[2];
  // expect: out=80
  for (int i = 0; i < p[1].n; ++i) a[i] = 1;
}

struct Two { std::vector<double> v[2]; };

double copied(int n) {
  Two x;
  x.v[0].resize(n);
  Two y = x;
  // Reads ten numbers and the two vectors' pointers.
  // expect: in=96 out=80 parallelism=parallel
  for (int i = 0; i < n; ++i) y.v[0][i] = x.v[0][n - 1 - i];
  return y.v[0][0];
}
