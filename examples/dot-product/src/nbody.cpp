#include "kernels.h"

#include <cmath>

void attract(const float *position, float *pull, int n) {
  for (int i = 0; i < n; ++i) {
    float sum = 0;
    for (int j = 0; j < n; ++j) {
      const float distance = position[j] - position[i];
      const float softened = distance * distance + 0.01f;
      sum += distance / (softened * std::sqrt(softened));
    }
    pull[i] = sum;
  }
}
