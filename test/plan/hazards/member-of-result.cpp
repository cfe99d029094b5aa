// tool: rewrite --all
// args: 20
// launches: 2
#include <cstdio>
#include <cstdlib>
#include <vector>
struct Complex { double re, im; };
#define TIMES(a, b) (Complex){(a).re * (b).re - (a).im * (b).im, (a).re * (b).im + (a).im * (b).re}
static Complex twice(Complex z) { return {2 * z.re, 2 * z.im}; }
int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  const Complex turn{0, 1.0 * n};
  std::vector<Complex> z(n, {1, 2});
  Complex *p = z.data();
  double sum = 0;
  for (int i = 0; i < n; ++i) p[i] = TIMES(turn, TIMES(turn, p[i]));
  for (int i = 0; i < n; ++i) sum += twice(p[i]).re + (i % 2 ? p[i] : p[0]).im;
  printf("%g\n", sum);
}
