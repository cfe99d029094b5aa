// tool: rewrite --all
// launches: 1
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>
struct Field {
  std::vector<double> u = std::vector<double>(50);
  ~Field() { printf("%g\n", u[7]); }
};
static Field field;
int main() {
  for (int t = 0; t < 3; t++)
    for (int i = 0; i < 50; i++)
      field.u[i] += i;
}
