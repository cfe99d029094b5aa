// tool: rewrite --all
// launches: 2
// Were __func__ taken for some other text, the first call would seem to end the program.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int table[20];

static void show(const char *name) {
  if (strcmp(name, "first") != 0 && strcmp(name, "second") != 0)
    exit(1);
}

static void first(void) { show(__func__); }

static void second(void) {
  show(__func__);
  for (int i = 0; i < 20; ++i)
    table[i] *= 2;
  printf("%d\n", table[7]);
}

int main(void) {
  for (int i = 0; i < 20; ++i)
    table[i] = i;
  first();
  second();
}
