// run: -- -fopenmp
// A local array that stays mapped, and two pieces that are read as one.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <omp.h>
#include <vector>
const int N = 100000;

static double step_of_stack_array_dies() {
  double w[1000], s = 0;
  for (int i = 0; i < 1000; ++i)
    w[i] = i;
// expect-finding: mapping-never-ended
#pragma omp target enter data map(to : w)
#pragma omp target teams distribute parallel for reduction(+ : s)
  for (int i = 0; i < 1000; ++i)
    s += w[i];
  return s;
}
double stack_array_dies() { return step_of_stack_array_dies() + step_of_stack_array_dies(); }

double pieces_apart(double *a) {
  double s = 0;
#pragma omp target enter data map(to : a[0 : N / 2])
// expect-finding: section-too-small
#pragma omp target enter data map(to : a[N / 2 : N / 2])
#pragma omp target teams distribute parallel for reduction(+ : s)
  for (int i = 0; i < N; ++i)
    s += a[i];
#pragma omp target exit data map(delete : a[0 : N / 2])
#pragma omp target exit data map(delete : a[N / 2 : N / 2])
  return s;
}
