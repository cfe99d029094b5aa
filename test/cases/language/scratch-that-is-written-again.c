// run: --
// The second nest reads only what it has written itself, so the first leaves nothing in t.
void twice(const double *x, double *y, double *z) {
  double t[4];
  // expect: in=320 out=80
  for (int i = 0; i < 10; ++i) {
    for (int k = 0; k < 4; ++k)
      t[k] = x[4 * i + k];
    y[i] = t[0] + t[3];
  }
  for (int i = 0; i < 10; ++i) {
    for (int k = 0; k < 4; ++k)
      t[k] = y[i] * k;
    z[i] = t[1] + t[2];
  }
}

double once(const double *x, double *y) {
  double t[4];
  // expect: in=320 out=112
  for (int i = 0; i < 10; ++i) {
    for (int k = 0; k < 4; ++k)
      t[k] = x[4 * i + k];
    y[i] = t[0] + t[3];
  }
  return t[0] + t[1] + t[2] + t[3];
}
