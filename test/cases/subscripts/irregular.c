// run: --param n=100 --param width=8 --param 'start[0]=0' --param 'start[n]=450' -- -std=c11
// The rows of a CSR matrix share out its entries, so writing them is parallel.
void scale_rows(int n, const int *start, const double *by, double *val) {
  // expect: in=4804 out=3600 flops=450 parallelism=parallel
  for (int row = 0; row < n; ++row) {
    const double factor = by[row];
    for (int k = start[row]; k < start[row + 1]; ++k)
      val[k] *= factor;
  }
}

double by_count(int n, const int *start, const double *val) {
  double sum = 0;
  // expect: in=4004 out=8 flops=450 parallelism=reduction
  for (int row = 0; row < n; ++row) {
    const int count = start[row + 1] - start[row];
    for (int k = 0; k < count; ++k)
      sum += val[start[row] + k];
  }
  return sum;
}

void ellpack(int n, int width, const int *col, const double *val, const double *x, double *y) {
  // expect: in=9608..16000:upper out=800 flops=1600 parallelism=parallel
  for (int row = 0; row < n; ++row) {
    double sum = 0;
    for (int k = 0; k < width; ++k)
      sum += val[k * n + row] * x[col[k * n + row]];
    y[row] = sum;
  }
}

// A list is no longer than its row of the table.
void neighbours(int n, int width, const int *count, const int *list, const float *x, float *f) {
  // expect: in=800..7200:upper out=400 flops=0..800:upper parallelism=parallel
  for (int i = 0; i < n; ++i) {
    float sum = 0;
    for (int k = 0; k < count[i]; ++k)
      sum += x[list[i * width + k]];
    f[i] = sum;
  }
}

// Whole rows are gathered, and at most n of them.
void pick_rows(int n, int width, const int *which, const float *table, float *out) {
  // expect: in=432..3600:upper out=3200 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < width; ++j)
      out[i * width + j] = table[which[i] * width + j];
}

int compact(int n, const float *x, float *kept) {
  int count = 0;
  // expect: in=400 out=4..404:upper parallelism=serial
  for (int i = 0; i < n; ++i)
    if (x[i] > 0)
      kept[count++] = x[i];
  return count;
}
