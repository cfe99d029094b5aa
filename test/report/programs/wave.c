void advance(int n, const double *now, double *restrict next) {
  #pragma omp target teams distribute parallel for map(to: now[0:n]) map(tofrom: next[0:n])
  for (int i = 0; i < n; ++i)
    next[i] = 0.5 * now[i];
}

void start(const double *now, double *restrict next) { advance(1000000, now, next); }
