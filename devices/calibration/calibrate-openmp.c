/* Measures what a compiler's OpenMP runtime adds to a GPU's own figures, for a toolchain's file.
 *
 *     clang -O3 -fopenmp --offload-arch=sm_90 calibrate-openmp.c -o calibrate-openmp
 *     OMP_TARGET_OFFLOAD=mandatory ./calibrate-openmp
 *
 * Times are by the wall clock, so each includes a launch that the host waits for. */

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { Passes = 21, Large = 1 << 27 };

static double *In, *Out;

static void copy(int Count) {
  double *From = In, *To = Out;
#pragma omp target teams distribute parallel for
  for (int I = 0; I < Count; ++I)
    To[I] = From[I];
}

static void sum(int Count) {
  double *From = In, Sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : Sum)
  for (int I = 0; I < Count; ++I)
    Sum += From[I];
  Out[0] = Sum;
}

static void update(int Count) {
#pragma omp target update from(Out[0 : Count])
}

static void showGrid(int Count) {
  int Teams = 0, Threads = 0;
#pragma omp target teams distribute parallel for map(Teams, Threads)
  for (int I = 0; I < Count; ++I)
    if (I == 0) {
      Teams = omp_get_num_teams();
      Threads = omp_get_num_threads();
    }
  printf("%d iterations run as %d teams of %d threads\n", Count, Teams, Threads);
}

static int compare(const void *Left, const void *Right) {
  return (*(const double *)Left > *(const double *)Right) -
         (*(const double *)Left < *(const double *)Right);
}

static void show(const char *Name, void (*Run)(int), int Count) {
  double Times[Passes];
  for (int Pass = 0; Pass < Passes; ++Pass) {
    const double Begin = omp_get_wtime();
    Run(Count);
    Times[Pass] = omp_get_wtime() - Begin;
  }
  qsort(Times, Passes, sizeof(double), compare);
  printf("%s of %d doubles: %.1f us\n", Name, Count, Times[Passes / 2] * 1e6);
}

int main(void) {
  In = malloc(Large * sizeof(double));
  Out = calloc(Large, sizeof(double));
  if (!In || !Out)
    return 1;
  for (int I = 0; I < Large; ++I)
    In[I] = rand();
#pragma omp target data map(to : In[0 : Large], Out[0 : Large])
  {
    show("update", update, 1);
    for (int Shift = 20; Shift >= 0; Shift -= 5) {
      const int Count = Large >> Shift;
      showGrid(Count);
      show("copy", copy, Count);
      show("sum", sum, Count);
    }
  }
  return 0;
}
