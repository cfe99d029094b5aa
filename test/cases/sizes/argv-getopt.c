// run: --argv '-n 50 --steps=3' -- -std=gnu11
#include <getopt.h>
#include <stdlib.h>

static int n = 1000, steps = 10;
double x[1000];

int main(int argc, char **argv) {
  static const struct option names[] = {{"size", 1, 0, 'n'}, {"steps", 1, 0, 's'}, {0, 0, 0, 0}};
  int letter;
  while ((letter = getopt_long(argc, argv, "n:s:", names, NULL)) != -1)
    switch (letter) {
    case 'n':
      n = atoi(optarg);
      break;
    case 's':
      steps = atoi(optarg);
      break;
    }
  for (int t = 0; t < steps; ++t)
    // expect: in=400 out=400 launches=3
    for (int i = 0; i < n; ++i)
      x[i] += 1;
}
