// run: --param n=3 --
// A counter may step over one of its != tests, or start past it.

void stepped_over(int n, double *a) {
  // i = 0, 2, ..., 18.
  // expect: in=80
  for (int i = 0; i != n && i != 20; i += 2)
    a[i] += 1;
}

void started_past(int n, double *a) {
  // expect: in=120
  for (int i = 5; i != n && i != 20; ++i)
    a[i] += 1;
}

void left_by_break(int n, double *a) {
  // expect: in=120
  for (int i = 5; i != n; ++i) {
    if (i == 20)
      break;
    a[i] += 1;
  }
}

void both_in_reach(int n, double *a) {
  // expect: in=24
  for (int i = 0; i != 20 && i != n; ++i)
    a[i] += 1;
}
