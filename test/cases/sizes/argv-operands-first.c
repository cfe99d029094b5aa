// run: --argv '7 -n 100 3' -- -std=gnu11
// As with glibc, getopt looks past operands and leaves them at the end of argv.
#include <stdlib.h>
#include <unistd.h>

double x[1000];

int main(int argc, char **argv) {
  int n = 5, letter;
  while ((letter = getopt(argc, argv, "n:")) != -1)
    if (letter == 'n')
      n = atoi(optarg);
  const int first = atoi(argv[optind]), second = atoi(argv[optind + 1]);
  // expect: in=800
  for (int i = 0; i < n; ++i)
    x[i] += 1;
  // expect: in=56
  for (int i = 0; i < first; ++i)
    x[i] += 1;
  // expect: in=24
  for (int i = 0; i < second; ++i)
    x[i] += 1;
}
