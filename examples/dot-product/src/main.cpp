#include "kernels.h"

#include <cstdio>
#include <vector>

int main() {
  const float a[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  const float b[10] = {10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
  std::printf("a . b = %g\n", dot(a, b, 10));

  const int bodies = 50000;
  std::vector<float> position(bodies), pull(bodies);
  for (int i = 0; i < bodies; ++i)
    position[i] = 0.1f * i;
  attract(position.data(), pull.data(), bodies);
  std::printf("pull on the first body = %g\n", pull[0]);
}
