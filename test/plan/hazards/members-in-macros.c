// tool: rewrite --all
// args: 30 20
// launches: 12
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double *v;
  int nx, ny;
} Grid;

#define HALO 2
#define WEIGHT 0.25f
#define ROW(g) ((g)->ny + 2 * HALO)
#define AT(g, i, j) ((g)->v[((i) + HALO) * ROW(g) + (j) + HALO])
#define FLAT(i, j) i * from->ny + j
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define MEAN(g, i, j) (WEIGHT * (AT(g, i - 1, j) + AT(g, i + 1, j) + AT(g, i, j - 1) + AT(g, i, j + 1)))

static void smooth(const Grid *from, Grid *to) {
  for (int i = 0; i < from->nx; i++)
    for (int j = 0; j < from->ny; j++)
      AT(to, i, j) = LARGER(MEAN(from, i, j), AT(from, i, j) - 1e-3);
}

static double weigh(const Grid *from, const double *weights) {
  double sum = 0;
  for (int i = 0; i < from->nx; i++)
    for (int j = 0; j < from->ny; j++)
      sum += weights[2 * FLAT(i, j)] * AT(from, i, j);
  return sum;
}

int main(int argc, char **argv) {
  const int nx = atoi(argv[1]), ny = atoi(argv[2]), all = (nx + 2 * HALO) * (ny + 2 * HALO);
  Grid a = {calloc(all, sizeof(double)), nx, ny}, b = {calloc(all, sizeof(double)), nx, ny};
  double *weights = malloc(2 * nx * ny * sizeof(double));
  for (int k = 0; k < 2 * nx * ny; k++)
    weights[k] = k % 5;
  AT(&a, 3, 4) = 100;
  for (int step = 0; step < 4; step++) {
    smooth(&a, &b);
    smooth(&b, &a);
    printf("%g\n", weigh(&a, weights));
  }
}
