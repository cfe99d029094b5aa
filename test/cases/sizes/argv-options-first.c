// run: --argv 'in.dat -n 100' -- -std=gnu11
// A leading '+' makes getopt stop at the first operand.
#include <stdlib.h>
#include <unistd.h>

double x[1000];

int main(int argc, char **argv) {
  int n = 5, letter;
  while ((letter = getopt(argc, argv, "+n:")) != -1)
    if (letter == 'n')
      n = atoi(optarg);
  // expect: in=40
  for (int i = 0; i < n; ++i)
    x[i] += 1;
}
