// tool: rewrite --all
// launches: 3
// A caller that is not seen passes null for what it turns off.
struct Settings {
  int n;
  double factor;
};

void optional(int n, double *restrict x, const struct Settings *with, int scales) {
  for (int i = 0; i < n; ++i)
    x[i] = scales ? x[i] * with->factor : 1;
}

void required(double *restrict x, const struct Settings *with, int scales) {
  for (int i = 0; i < with->n; ++i)
    x[i] = scales ? x[i] * with->factor : 1;
}

void biased(int n, double *restrict x, const double *restrict bias) {
  for (int i = 0; i < n; ++i)
    x[i] += bias != 0 ? bias[i] : 1;
}
