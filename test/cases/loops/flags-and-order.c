// run: --param n=10 --
// A flag is a reduction only if the order of the trips cannot change it.

int last_write_wins(int n, const double *a) {
  int state = 0;
  // expect: in=80 parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    if (a[i] > 1)
      state = 1;
    else if (a[i] < -1)
      state = 2;
  return state;
}

int one_value_twice(int n, const double *a) {
  int state = 0;
  // expect: in=80 parallelism=reduction
  for (int i = 0; i < n; ++i)
    if (a[i] > 1)
      state = 2;
    else if (a[i] < -1)
      state = 2;
  return state;
}

int cleared(int n, const double *a) {
  int ok = 1;
  // expect: in=80 parallelism=reduction
  for (int i = 0; i < n; ++i)
    if (a[i] < 0)
      ok = 0;
  return ok;
}

int reset_then_merged(int n, const int *a) {
  int bits = 0;
  // expect: in=40 parallelism=serial
  for (int i = 0; i < n; ++i)
    if (a[i] < 0)
      bits = 0;
    else
      bits |= a[i];
  return bits;
}

int set_then_merged(int n, const int *a) {
  int bits = 0;
  // expect: in=40 parallelism=serial
  for (int i = 0; i < n; ++i)
    if (a[i] < 0)
      bits = 1;
    else
      bits |= a[i];
  return bits;
}

int set_or_merged_with_a_test(int n, const int *a) {
  int bad = 0;
  // expect: in=40 parallelism=reduction
  for (int i = 0; i < n; ++i)
    if (a[i] < 0)
      bad = 1;
    else
      bad |= a[i] > 9;
  return bad;
}

int same_value_in_inner_loop(int n, const int a[][4]) {
  int bad = 0;
  // expect: in=160 parallelism=reduction
  for (int i = 0; i < n; ++i) {
    if (a[i][0] < 0)
      bad = 1;
    for (int j = 1; j < 4; ++j)
      if (a[i][j] > 9)
        bad = 1;
  }
  return bad;
}

int other_value_in_inner_loop(int n, const int a[][4]) {
  int bad = 0;
  // expect: in=160 parallelism=serial|unknown
  for (int i = 0; i < n; ++i) {
    if (a[i][0] < 0)
      bad = 1;
    for (int j = 1; j < 4; ++j)
      if (a[i][j] > 9)
        bad = 2;
  }
  return bad;
}

int only_in_inner_loop(int n, const int a[][4]) {
  int bad = 0;
  // expect: in=160 parallelism=reduction
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < 4; ++j)
      if (a[i][j] > 9)
        bad = 1;
  return bad;
}
