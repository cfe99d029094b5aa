// tool: rewrite --all
// launches: 1
// A caller that is not seen passes no settings when it turns them off.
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
