// run: --argv '-v --rows 12 -c 10' -- -std=c11
#include <stdlib.h>
#include <string.h>

struct options {
  int rows, cols, depth, verbose;
};
float field[1 << 16];

static struct options parse(int argc, char **argv) {
  struct options read = {64, 64, 2, 0};
  for (int i = 1; i < argc; ++i) {
    if (strcmp(argv[i], "--rows") == 0)
      read.rows = atoi(argv[++i]);
    else if (argv[i][0] == '-' && argv[i][1] == 'c')
      read.cols = atoi(argv[++i]);
    else if (!strncmp(argv[i], "-v", 2))
      read.verbose = 1;
    else
      exit(2);
  }
  return read;
}

int main(int argc, char **argv) {
  struct options given = parse(argc, argv);
  // expect: in=0 out=960
  for (int i = 0; i < given.rows * given.cols * given.depth; ++i)
    field[i] = 1;
}
