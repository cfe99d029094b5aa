// tool: rewrite --all
// args: 100
// launches: 3
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Simulation {
  double *x, *v, dt;
  int n;
};
static struct Simulation *sim;

static void *cleared(size_t bytes) {
  void *memory;
  if (posix_memalign(&memory, 64, bytes))
    exit(1);
  memset(memory, 0, bytes);
  return memory;
}

static void push(void) {
  for (int i = 0; i < sim->n; i++)
    sim->x[i] += sim->dt * (sim->v[i] + i);
}

int main(int argc, char **argv) {
  sim = cleared(sizeof *sim);
  sim->n = atoi(argv[1]);
  sim->x = cleared(sim->n * sizeof(double));
  sim->v = cleared(sim->n * sizeof(double));
  for (int t = 0; t < 3; t++) {
    sim->dt += 0.5;
    push();
  }
  printf("%g\n", sim->x[7]);
}
