// run: --param n=100 -- -std=c11 -fopenacc
// expect-clean
#include <openacc.h>
#include <stdlib.h>

// expect-function: private_section declared_in=800 declared_out=800
void private_section(int n, double *y) {
  double *scratch = malloc(8 * sizeof(double));
  #pragma acc parallel loop gang private(scratch[0:8]) copy(y[0:n])
  for (int i = 0; i < n; ++i) {
    for (int k = 0; k < 8; ++k)
      scratch[k] = k * y[i];
    y[i] = scratch[i % 8];
  }
  free(scratch);
}

// expect-function: firstprivate_section declared_in=864 declared_out=800
void firstprivate_section(int n, double *y) {
  double *weights = calloc(8, sizeof(double));
  #pragma acc parallel loop firstprivate(weights[0:8]) copy(y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] *= weights[i % 8];
  free(weights);
}

// expect-function: reduced_section declared_in=864 declared_out=64
double *reduced_section(int n, const double *x) {
  double *bins = calloc(8, sizeof(double));
  #pragma acc parallel loop reduction(+: bins[0:8]) copyin(x[0:n])
  for (int i = 0; i < n; ++i)
    bins[i % 8] += x[i];
  return bins;
}

double table[100];

// expect-function: default_of_data_construct declared_in=0 declared_out=0
void default_of_data_construct(void) {
  #pragma acc data default(present)
  #pragma acc parallel loop
  for (int i = 0; i < 100; ++i)
    table[i] *= 2;
}

// expect-function: starts_as_zero in=800 declared_in=800 declared_out=800
void starts_as_zero(int n, const double *x, double *y) {
  #pragma acc data copyin(x[0:n]) copyout(zero: y[0:n])
  #pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    y[i] += x[i];
}

// The table is never copied: the runtime attaches its rows.
void rows_attached(int n, double **rows) {
  #pragma acc enter data create(rows[0:4][0:n])
  #pragma acc parallel loop collapse(2) present(rows[0:4][0:n])
  for (int r = 0; r < 4; ++r)
    for (int i = 0; i < n; ++i)
      rows[r][i] = i;
  #pragma acc exit data copyout(rows[0:4][0:n])
}

// expect-function: declared_in_function declared_in=unknown
void declared_in_function(void) {
  double local[100] = {0};
  #pragma acc declare copyin(local)
  #pragma acc parallel loop present(local)
  for (int i = 0; i < 100; ++i)
    table[i] += local[i];
}

// `exit data` cannot drop the reference of the construct around it, so y still comes back.
// expect-function: two_counters declared_in=800 declared_out=800
void two_counters(int n, double *y) {
  #pragma acc data copy(y[0:n])
  {
    #pragma acc enter data copyin(y[0:n])
    #pragma acc exit data delete(y[0:n]) finalize
    #pragma acc parallel loop present(y[0:n])
    for (int i = 0; i < n; ++i)
      y[i] *= 2;
  }
}
