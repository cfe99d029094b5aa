// run: --param n=10 --param m=4 -- -std=c11
// A counter that runs on through a nest covers one contiguous range.
void pack_lower(int n, const double *full, double *packed) {
  int next = 0;
  // expect: in=440 out=440 parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= i; ++j)
      packed[next++] = full[i * n + j];
}

void pack_upper(int n, const float *full, float *packed) {
  // expect: in=180 out=180
  for (int i = 0; i < n; ++i)
    for (int j = i + 1; j < n; ++j)
      *packed++ = full[i * n + j];
}

void flatten(int n, int m, const float *a, float *b) {
  int k = 0;
  // expect: in=64 out=64 parallelism=parallel
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1; j < m - 1; ++j, ++k)
      b[k] = a[i * m + j];
}

// How many are kept depends on the data. The count is a result.
int compact(int n, const float *x, float *kept) {
  int count = 0;
  // expect: in=40 out=4..44:upper parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    if (x[i] > 0)
      kept[count++] = x[i];
  return count;
}

void count_down(int n, const char *from, char *to) {
  // expect: in=10 out=10 parallelism=parallel
  while (n--)
    *to++ = *from++;
}

void unsigned_down(unsigned long n, int *x) {
  // expect: in=0 out=40 parallelism=parallel
  for (unsigned long i = n; i-- > 0;)
    x[i] = 0;
}

void two_ends(int n, int *x) {
  // expect: in=40 out=40 parallelism=parallel
  for (int i = 0, j = n - 1; i < j; ++i, --j) {
    int held = x[i];
    x[i] = x[j];
    x[j] = held;
  }
}

// The remainder loop starts where the unrolled one stopped.
void unrolled(int n, float *x) {
  int i;
  for (i = 0; i + 3 < n; i += 4)
    x[i] = x[i + 1] = x[i + 2] = x[i + 3] = 0;
  // expect: in=0 out=8
  for (; i < n; ++i)
    x[i] = 0;
}
