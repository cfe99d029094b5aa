// run: --param n=100 --param far=100 --param near=3 -- -std=c11
// Each trip fills the scratch before it reads it, and nothing reads it afterwards.
void shared_scratch(int n, const float *x, float *y) {
  float square[4];
  // expect: in=1600 out=400 parallelism=parallel
  for (int i = 0; i < n; ++i) {
    for (int k = 0; k < 4; ++k)
      square[k] = x[4 * i + k] * x[4 * i + k];
    y[i] = square[0] + square[3];
  }
}

// Here one element is left over from the trip before.
void stale_scratch(int n, const float *x, float *y) {
  float last[2] = {0, 0};
  // expect: in=404 out=400 parallelism=serial
  for (int i = 0; i < n; ++i) {
    y[i] = last[0];
    last[0] = x[i];
  }
}

void move_far(int n, int far, int *a) {
  // expect: in=400 out=400 parallelism=parallel
  for (int i = 0; i < n; ++i)
    a[i + far] = a[i];
}

void move_near(int n, int near, int *a) {
  // expect: in=12 out=400 parallelism=serial
  for (int i = 0; i < n; ++i)
    a[i + near] = a[i];
}

void reverse(int n, int *a) {
  // expect: in=400 out=400 parallelism=parallel
  for (int i = 0; i < n / 2; ++i) {
    const int kept = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = kept;
  }
}
