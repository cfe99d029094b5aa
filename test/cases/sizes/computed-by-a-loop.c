// run: --argv '1000 3' --
#include <stdlib.h>
float x[1 << 20];

static void padded(int n) {
  int size = 1, levels = 0;
  while (size < n)
    size *= 2;
  // expect: out=4096
  for (int i = 0; i < size; ++i)
    x[i] = 0;
  while (n >> levels)
    ++levels;
  // expect: out=40
  for (int i = 0; i < levels; ++i)
    x[i] = 1;
}

// Its bytes do not depend on the rounds, which differ from call to call.
static void polish(int rounds) {
  // expect: in=400 flops=700
  for (int i = 0; i < 100; ++i)
    for (int k = 0; k < rounds; ++k)
      x[i] *= 2;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]), dimensions = atoi(argv[2]);
  padded(n);
  int cells = 1;
  for (int d = 0; d < dimensions; ++d)
    cells *= 10;
  // expect: out=4000
  for (int i = 0; i < cells; ++i)
    x[i] = 2;
  for (int rounds = 1; rounds < 8; rounds += 2)
    polish(rounds);
}
