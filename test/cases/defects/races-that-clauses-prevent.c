// run: -- -fopenmp
// expect-clean
#include <omp.h>
#include <stdlib.h>
double scratchOfEachThread(int n, const double *x, double *y, double *pool) {
  double sum = 0, row[8], t;
  int bins[4] = {0}, j, found = 0;
#pragma omp parallel
  {
    double *own = malloc(8 * sizeof *own), *slice = pool + 8 * omp_get_thread_num();
#pragma omp for private(row, t, j) reduction(+: sum)
    for (int i = 0; i < n; ++i) {
      for (j = 0; j < 8; ++j)
        own[j] = slice[j] = row[j] = x[i + j];
      t = own[1] + slice[2] + row[3];
      sum += t;
    }
    free(own);
  }
#pragma omp parallel for reduction(+: bins[0:4])
  for (int i = 0; i < n; ++i)
    bins[i % 4]++;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (!found && x[i] < 0)
      found = 1;
#pragma omp critical
    y[0] += x[i];
  }
  return sum + bins[0] + found;
}

void underALock(int n, const double *x, double *y, omp_lock_t *lock) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    omp_set_lock(lock);
    y[0] += x[i];
    omp_unset_lock(lock);
  }
}
