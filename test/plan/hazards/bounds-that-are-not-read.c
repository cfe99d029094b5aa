// tool: rewrite --all
// launches: 3
// An empty loop reads nothing, so its port must not read a bound or a step from a table either.
void shifted(double *x, const int *shift, int n) {
  for (int i = 0; i < n; ++i)
    x[shift[0] + i] += i;
}

void scaled(double *restrict x, const int *restrict length, int n) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < length[0]; ++j)
      x[i * 8 + j] += j;
}

long stepped(long *restrict x, const int *restrict step, int n) {
  long at = 0;
  for (int i = 0; i < n; ++i) {
    x[i] = at;
    at += step[0];
  }
  return at;
}

void restricted(double *restrict x, const int *restrict shift, int n) {
  for (int i = 0; i < n; ++i)
    x[shift[0] + i] += i;
}
