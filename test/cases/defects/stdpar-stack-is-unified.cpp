// run: --argv '4096' -- -std=c++17 -stdpar=gpu -gpu=mem:unified
// expect-absent: unmapped-pointer
// With unified memory the device reaches the host's stack too.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <execution>
#include <numeric>
#include <vector>

struct Tables {
  const float *energy;
  float *speed;
};

class Starter {
public:
  explicit Starter(const Tables &tables) : tables_(tables) {}
  void operator()(int track) const { tables_.speed[track] = 2 * tables_.energy[track]; }

private:
  const Tables &tables_;
};

int main(int, char **argv) {
  const int tracks = std::atoi(argv[1]);
  std::vector<float> energy(tracks, 8), speed(tracks);
  std::vector<int> order(tracks);
  std::iota(order.begin(), order.end(), 0);
  const Tables tables{energy.data(), speed.data()};
  std::for_each(std::execution::par_unseq, order.begin(), order.end(), Starter(tables));
  std::printf("%g\n", speed.back());
}
