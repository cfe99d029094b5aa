// run: --param n=1000 --param steps=10 --param rows=20 --param cols=50 -- -std=c11 -fopenacc
// expect-clean
#include <openacc.h>

static void relax(int n, float *x) {
  // expect: in=4000 out=4000 declared_in=0 declared_out=0 parallelism=parallel
  #pragma acc parallel present(x[0:n])
  #pragma acc loop gang vector
  for (int i = 0; i < n; ++i)
    x[i] /= 2;
}

// expect-function: unstructured declared_in=4000 declared_out=4040
float unstructured(int n, int steps, float *x) {
  float sum = 0;
  #pragma acc enter data copyin(x[0:n])
  for (int t = 0; t < steps; ++t) {
    relax(n, x);
    #pragma acc update self(x[0:1])
    sum += x[0];
  }
  #pragma acc enter data create(x[0:n])
  #pragma acc exit data copyout(x[0:n]) finalize
  return sum;
}

// expect-function: routines declared_in=4000 declared_out=4000
void routines(int n, float *x) {
  acc_copyin(x, n * sizeof(float));
  relax(n, x);
  acc_copyout(x, n * sizeof(float));
}

// In `kernels` a scalar is copied both ways, and a loop is only parallel if it can be shown to be.
void running_sum(int n, float *x) {
  // expect: declared_in=4004 declared_out=4004 parallelism=serial
  #pragma acc kernels loop copy(x[0:n])
  for (int i = 1; i < n; ++i)
    x[i] += x[i - 1];
}

// The table of row pointers travels too.
void rows_of_pointers(int rows, int cols, float **x) {
  // expect: out=4000 declared_in=4160 parallelism=parallel
  #pragma acc parallel loop collapse(2) copy(x[0:rows][0:cols])
  for (int r = 0; r < rows; ++r)
    for (int c = 0; c < cols; ++c)
      x[r][c] *= 2;
}

float table[64];
#pragma acc declare create(table)

// expect-function: declared declared_in=4256 declared_out=4000
void declared(int n, float *x) {
  #pragma acc update device(table)
  // expect: declared_in=4000 declared_out=4000
  #pragma acc parallel loop copy(x[0:n]) if(n > 100)
  for (int i = 0; i < n; ++i)
    x[i] *= table[i % 64];
}
