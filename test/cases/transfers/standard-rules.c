// run: --param n=100 -- -std=c11 -fopenmp
// expect-clean
// Rules of the standard that are easily missed. The exact figures equal the runtime's log.
#include <omp.h>
#include <stdlib.h>

struct Line {
  double slope, offset;
  double *y;
};

// A directive counts once for one storage, so each of its items is copied.
// expect-function: two_members_leave declared_in=24 declared_out=16
void two_members_leave(struct Line *line) {
  #pragma omp target enter data map(to: line[0:1])
  #pragma omp target
  line->slope *= 2, line->offset *= 2;
  #pragma omp target exit data map(from: line->slope, line->offset)
}

// expect-function: deleted_by_empty_section declared_in=1600 declared_out=808
double deleted_by_empty_section(int n, double *y) {
  double sum = 0;
  #pragma omp target enter data map(to: y[0:n])
  #pragma omp target map(from: sum)
  sum = y[0] + y[n - 1];
  #pragma omp target exit data map(delete: y[:0])
  y[0] = sum;
  #pragma omp target map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] *= 2;
  return sum;
}

// The runtime attaches line.y, which is never copied.
// expect-function: attached declared_in=808 declared_out=800
void attached(int n, double *y) {
  struct Line line = {2, 0, y};
  #pragma omp target map(alloc: line.y) map(tofrom: line.y[0:n]) map(to: line.slope)
  for (int i = 0; i < n; ++i)
    line.y[i] *= line.slope;
}

// n is a scalar too.
// expect-function: shared_scalar declared_in=812 declared_out=12
double shared_scalar(int n, const double *x) {
  double sum = 0;
  #pragma omp target teams distribute shared(sum) defaultmap(tofrom: scalar) map(to: x[0:n])
  for (int i = 0; i < n; ++i)
    #pragma omp atomic
    sum += x[i];
  return sum;
}

// expect-function: probed declared_in=800 declared_out=804 launches=2
void probed(int n, double *y) {
  int offloads;
  #pragma omp target map(from: offloads)
  offloads = !omp_is_initial_device();
  if (!offloads)
    return;
  #pragma omp target map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] *= 2;
}

// expect-function: every_thread declared_in=3200 declared_out=3200 launches=4
void every_thread(int n, double *y) {
  #pragma omp parallel num_threads(4)
  {
    const int first = n * omp_get_thread_num();
    #pragma omp target map(tofrom: y[first:n])
    for (int i = first; i < first + n; ++i)
      y[i] *= 2;
  }
}

// expect-function: one_thread declared_in=800 declared_out=800 launches=1
void one_thread(int n, double *y) {
  #pragma omp parallel num_threads(4)
  #pragma omp single
  #pragma omp target map(tofrom: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] *= 2;
}

// Nothing says that the caller's count is larger than 64.
void unrelated_sizes(int count, double *y) {
  #pragma omp target map(tofrom: y[0:count])
  for (int i = 0; i < 64; ++i)
    y[i] *= 2;
}

// All devices count as one, so what is on each of them is not known.
// expect-function: every_device declared_in=1600..1600:upper
void every_device(int n, double *y) {
  for (int device = 0; device < 2; ++device)
    #pragma omp target map(tofrom: y[device * n:n]) device(device)
    for (int i = device * n; i < device * n + n; ++i)
      y[i] *= 2;
}
