// tool: rewrite --all
// launches: 2
// A caller that is not seen may pass one of the elements as the factor, or as the count.
void scale(int n, double *x, const double *factor) {
  for (int i = 0; i < n; ++i)
    x[i] *= *factor;
}

void fill(const int *n, int *x) {
  for (int i = 0; i < *n; ++i)
    x[i] = 2;
}
