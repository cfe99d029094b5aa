// tool: rewrite --all
// args: 30
// launches: 6
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CELL(i, j) u[(i) * n + (j)]

class Plate {
public:
  explicit Plate(int n) : u(n * n), next(n * n), n(n) { CELL(3, 3) = 1; }
  double around(int i, int j) const {
    const double across = CELL(i, j - 1) + CELL(i, j + 1);
    return across + CELL(i - 1, j) + CELL(i + 1, j);
  }
  void step() {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        next[i * n + j] = 0.2 * (CELL(i, j) + around(i, j));
    u = next;
  }
  double probe() const { return CELL(4, 3); }

private:
  std::vector<double> u, next;
  int n;
};

int main(int argc, char **argv) {
  Plate plate(atoi(argv[1]));
  for (int t = 0; t < 3; t++)
    plate.step();
  printf("%g\n", plate.probe());
}
