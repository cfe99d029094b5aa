// run: -- -std=c++17
// Two lambdas print alike, but each makes an instantiation of its own.
template <class Body> void each(int n, Body body) {
  // expect: in=0 out=40
  // expect: in=80 out=80
  for (int i = 0; i < n; ++i)
    body(i);
}

void run(float *x, double *y) {
  each(10, [=](int i) { x[i] = 0; });
  each(10, [=](int i) { y[i] += 1; });
}
