// run: --argv '0x10 010' --
#include <cstdio>
#include <cstdlib>
float x[100];

int main(int, char **argv) {
  const long n = std::strtol(argv[1], nullptr, 0);
  int m;
  std::sscanf(argv[2], "%i", &m);
  // expect: out=64
  for (int i = 0; i < n; ++i)
    x[i] = 1;
  // expect: out=32
  for (int i = 0; i < m; ++i)
    x[i] = 2;
}
