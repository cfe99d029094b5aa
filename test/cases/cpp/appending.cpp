// run: --param n=10 --
#include <vector>

void squares(int n, const float *x, std::vector<float> &out) {
  // expect: parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    out.push_back(x[i] * x[i]);
}
