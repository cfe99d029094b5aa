// tool: rewrite --all --argv '1 40'
// args: 3 17
// launches: 40
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int nx, ny, steps;
  double *u, *next;
  int *mark;
} Tile;

static void allocate(double **a, int nx, int ny) {
  *a = malloc(sizeof(double) * nx * ny);
  if (*a == NULL)
    exit(1);
  for (int k = 0; k < nx * ny; k++)
    (*a)[k] = k % 7;
}

static void smooth(int nx, int ny, const double *u, double *next) {
  for (int j = 1; j < ny - 1; j++)
    for (int i = 1; i < nx - 1; i++)
      next[j * nx + i] = 0.25 * (u[j * nx + i - 1] + u[j * nx + i + 1] + u[(j - 1) * nx + i]);
}

static void blend(Tile *t) {
  for (int k = 0; k < t->nx * t->ny; k++)
    t->u[k] = 0.5 * (t->u[k] + t->next[t->mark[k % t->nx]]);
}

int main(int argc, char **argv) {
  int count = atoi(argv[1]), n = atoi(argv[2]), real = argc < 4;
  Tile *tiles = calloc(count, sizeof(Tile));
  for (int c = 0; c < count; c++) {
    tiles[c].nx = n + c;
    tiles[c].ny = 2 * n - c;
  }
  for (int c = 0; c < count; c++)
    if (real) {
      allocate(&tiles[c].u, tiles[c].nx, tiles[c].ny);
      allocate(&tiles[c].next, tiles[c].nx, tiles[c].ny);
      tiles[c].mark = malloc(tiles[c].nx * sizeof(int));
      for (int i = 0; i < tiles[c].nx; i++)
        tiles[c].mark[i] = tiles[c].nx * tiles[c].ny - 1 - 3 * i;
    }
  for (int t = 0; t < 8; t++) {
    for (int c = 0; c < count; c++)
      if (real) {
        smooth(tiles[c].nx, tiles[c].ny, tiles[c].u, tiles[c].next);
        blend(&tiles[c]);
        tiles[c].steps++;
      }
    // The host passes a value from each tile to the next.
    for (int c = 1; c < count && real; c++)
      tiles[c].u[tiles[c].nx] += tiles[c - 1].u[tiles[c - 1].nx + 1];
  }
  for (int c = 0; c < count && real; c++)
    printf("%d %g %g\n", tiles[c].steps, tiles[c].u[tiles[c].nx + 1], tiles[c].next[2 * n + 9]);
  for (int c = 0; c < count; c++) {
    free(tiles[c].u);
    free(tiles[c].next);
    tiles[c].u = tiles[c].next = NULL;
    tiles[c].nx = 0;
  }
  free(tiles);
}
