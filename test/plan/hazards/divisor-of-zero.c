// tool: rewrite --all
// launches: 3
// The loops never divide by zero, so the bounds of their sections must not.
void shifted(int n, int parts, double *x) {
  for (int i = 0; i < n; ++i)
    x[i + n / parts] += 1;
}

void wrapped(int n, int period, double *x) {
  for (int i = 0; i < n; ++i)
    if (period > 0)
      x[i + 9 % period] += 2;
}

void binned(int n, int width, double *x) {
  for (int i = 0; i < n; ++i)
    if (width)
      x[i / width] += 4;
}
