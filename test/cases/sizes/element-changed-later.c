// run: --param d[0]=100
// A parameter gives an element its first value, and not those that are computed from it.

static void halve(int *d) { d[0] /= 2; }

void halved(double *a, int *d) {
  halve(d);
  // expect: out=400
  for (int i = 0; i < d[0]; ++i)
    a[i] = 1;
}

void padded(double *a, int *d) {
  d[0] += 2;
  // expect: out=816
  for (int i = 0; i < d[0]; ++i)
    a[i] = 1;
}
