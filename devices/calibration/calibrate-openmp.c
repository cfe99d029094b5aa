/* Measures what a compiler's OpenMP runtime adds to a GPU's own figures, for a toolchain's file.
 *
 *     clang -O3 -fopenmp --offload-arch=sm_90 calibrate-openmp.c -o calibrate-openmp
 *     OMP_TARGET_OFFLOAD=mandatory ./calibrate-openmp
 *
 * Times are by the wall clock, so each includes a launch that the host waits for. For the time and
 * the instructions of each kernel alone, run one pass under a profiler:
 *
 *     ncu --clock-control none --cache-control none \
 *         --metrics gpu__time_duration.sum,smsp__inst_executed.sum ./calibrate-openmp once */

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MostPasses = 21, Large = 1 << 27, Team = 256, Teams = 1024 };

static int Passes = MostPasses;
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

/* A byte for each iteration leaves little but the runtime's own instructions. */
static void mark(int Count) {
  char *To = (char *)Out;
#pragma omp target teams distribute parallel for
  for (int I = 0; I < Count; ++I)
    To[I] = 1;
}

static void markOncePerThread(int Count) {
  char *To = (char *)Out;
#pragma omp target teams distribute parallel for num_teams((Count + Team - 1) / Team)              \
    thread_limit(Team)
  for (int I = 0; I < Count; ++I)
    To[I] = 1;
}

static void markByThreadNumber(int Count) {
  char *To = (char *)Out;
#pragma omp target teams num_teams((Count + Team - 1) / Team) thread_limit(Team)
  {
#pragma omp parallel
    To[(omp_get_team_num() * Team) + omp_get_thread_num()] = 1;
  }
}

static void exchangeInTeams(int Count) {
  double *To = Out;
#pragma omp target teams num_teams(Teams) thread_limit(Team)
  {
    float Shared[Team];
#pragma omp parallel
    {
      const int Own = omp_get_thread_num();
      float Value = (float)Own;
      for (int Round = 0; Round < Count / (Teams * Team); ++Round) {
        Shared[Own] = Value;
#pragma omp barrier
        Value += Shared[Own ^ 32];
#pragma omp barrier
      }
      To[(omp_get_team_num() * Team) + Own] = Value;
    }
  }
}

static void markRows(int Count) {
  char *To = (char *)Out;
#pragma omp target teams distribute
  for (int Row = 0; Row < Count / Team; ++Row) {
#pragma omp parallel for
    for (int I = 0; I < Team; ++I)
      To[(Row * Team) + I] = 1;
  }
}

static void sumRows(int Count) {
  double *From = In, *To = Out;
#pragma omp target teams distribute
  for (int Row = 0; Row < Count / Team; ++Row) {
    double Sum = 0;
#pragma omp parallel for reduction(+ : Sum)
    for (int I = 0; I < Team; ++I)
      Sum += From[(Row * Team) + I];
    To[Row] = Sum;
  }
}

/* One warp, so that the time is that of its loads, however many of them overlap. */
static void sumInOneWarp(int Count) {
  double *From = In, *To = Out;
#pragma omp target teams distribute parallel for
  for (int I = 0; I < 32; ++I) {
    double Sum = 0;
    for (int At = 0; At < Count / 1024; ++At)
      Sum += From[(At * 32) + I];
    To[I] = Sum;
  }
}

static void update(int Count) {
#pragma omp target update from(Out[0 : Count])
}

static void showGrid(int Count) {
  int Groups = 0, Threads = 0;
#pragma omp target teams distribute parallel for map(Groups, Threads)
  for (int I = 0; I < Count; ++I)
    if (I == 0) {
      Groups = omp_get_num_teams();
      Threads = omp_get_num_threads();
    }
  printf("%d iterations run as %d teams of %d threads\n", Count, Groups, Threads);
}

static int compare(const void *Left, const void *Right) {
  return (*(const double *)Left > *(const double *)Right) -
         (*(const double *)Left < *(const double *)Right);
}

static void show(const char *Name, void (*Run)(int), int Count) {
  double Times[MostPasses];
  for (int Pass = 0; Pass < Passes; ++Pass) {
    const double Begin = omp_get_wtime();
    Run(Count);
    Times[Pass] = omp_get_wtime() - Begin;
  }
  qsort(Times, Passes, sizeof(double), compare);
  printf("%s, %d elements: %.1f us\n", Name, Count, Times[Passes / 2] * 1e6);
}

int main(int Words, char **Word) {
  if (Words > 1 && strcmp(Word[1], "once") == 0)
    Passes = 1;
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
      show("mark", mark, Count);
      show("mark, once for each thread", markOncePerThread, Count);
      show("mark, by thread number", markByThreadNumber, Count);
      show("mark rows", markRows, Count);
      show("sum rows", sumRows, Count);
      show("exchange in teams", exchangeInTeams, Count);
      show("sum in one warp", sumInOneWarp, Count);
    }
  }
  return 0;
}
