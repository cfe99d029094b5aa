// tool: rewrite --all --argv 40
// args: 23
// launches: 9
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  int *length = malloc(n * sizeof(int)), *room = malloc(n * sizeof(int));
  double **lower = malloc(n * sizeof(double *)), **list = malloc(n * sizeof(double *));
  double **spare = malloc(n * sizeof(double *)), *sum = calloc(n, sizeof(double));
  for (int i = 0; i < n; i++) {
    length[i] = rand() % 9;
    room[i] = 2 + rand() % 9;
  }
  for (int i = 0; i < n; i++) {
    lower[i] = calloc(i + 1, sizeof(double));
    list[i] = calloc(length[i], sizeof(double));
    spare[i] = calloc(room[i], sizeof(double));
  }
  // From here on it says where each row ends, and no longer how long it is.
  for (int i = 0; i < n; i++)
    room[i] -= 1;
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j <= i; j++)
        lower[i][j] += i - j + t;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < length[i]; j++)
        list[i][j] += lower[i][j % (i + 1)];
    for (int i = 0; i < n; i++)
      for (int j = 0; j < length[i]; j++)
        sum[i] += list[i][j];
    for (int i = 0; i < n; i++)
      spare[i][room[i]] += sum[i];
  }
  for (int i = 0; i < n; i++)
    printf("%g %g %g\n", lower[i][i], sum[i], spare[i][room[i]]);
}
