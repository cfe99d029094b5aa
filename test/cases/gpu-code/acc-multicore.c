// run: -- -acc=multicore
// expect-function: f declared_in=0 declared_out=0
void f(double *x) {
#pragma acc parallel loop copy(x[0:1000])
  for (int i = 0; i < 1000; ++i) x[i] *= 2;
}
