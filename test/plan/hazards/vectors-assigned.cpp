// tool: rewrite --all
// args: 50 70
// launches: 6
#include <cstdio>
#include <cstdlib>
#include <vector>

static void keep(std::vector<double> &to, const std::vector<double> &from) { to = from; }

int main(int argc, char **argv) {
  const int n = atoi(argv[1]), m = atoi(argv[2]);
  std::vector<double> a(n), b(n), same(n), other(m / 4), roomy(n);
  roomy.reserve(4 * n);
  a[5] = 1;
  for (int t = 0; t < 3; t++) {
    for (int i = 1; i < n - 1; i++)
      b[i] = a[i - 1] + 0.5 * a[i + 1];
    a = b;
    keep(same, a);
    keep(other, a);
    for (int i = 0; i < n; i++)
      roomy[i] += other[i] + same[i];
    roomy.shrink_to_fit();
  }
  printf("%g %zu %g\n", a[6], other.size(), roomy[6]);
}
