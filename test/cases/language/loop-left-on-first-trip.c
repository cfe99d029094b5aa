// run: --param n=9 --param m=5
// A loop that is always left on its first trip makes none if its test fails at once.

void never_entered(int n, double *a) {
  // expect: out=0
  for (int j = n; j < 3; ++j) {
    a[j] = 1;
    break;
  }
}

void entered_twice(int n, double *a) {
  // expect: out=16
  for (int i = 0; i < n; ++i)
    for (int j = i + 1; j < 3; ++j) {
      a[j] = 1;
      break;
    }
}

void left_for_a_known_reason(int n, int m, double *a) {
  // expect: out=16
  for (int i = 0; i < n; ++i)
    if (m < n)
      for (int j = i + 1; j < 3; ++j) {
        a[j] = 1;
        if (m < n)
          break;
      }
}

static void set_first(double *row, int length) {
  for (int j = 0; j < length; ++j) {
    row[j] = 1;
    return;
  }
}

void left_by_return(int n, double *a) {
  // expect: out=64
  for (int i = 0; i < n; ++i)
    set_first(a + n * i, i);
}
