// tool: rewrite --all --argv '9 3'
// args: 12 5
// launches: 1
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]), kinds = atoi(argv[2]);
  long *u = calloc(n, sizeof *u);
  char *log;
  size_t size;
  stderr = open_memstream(&log, &size);
  for (int i = 0; i < n; i++)
    switch ((i + kinds) % 5) {
    case 0: u[i] = 1; break;
    case 1:
    case 2: u[i] = i; break;
    default:
      fprintf(stderr, "no such kind in %s\n", "main");
      u[i] = -1;
    }
  fflush(stderr);
  dprintf(2, "%s", log);
  int messages = 0;
  for (char *at = log; (at = strstr(at, "no such kind in main\n")); ++at)
    ++messages;
  printf("%ld %ld %ld %d\n", u[2], u[4], u[8], messages);
}
