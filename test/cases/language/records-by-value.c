// run: --param n=100 --
// A record of numbers travels as a kernel's argument, however it is copied. One with an array does not.
typedef struct { double dt, drag; } Step;
typedef struct { double w[4]; } Weights;

static double advanced(Step s, double v) { return s.dt * v; }
static double weighted(Weights t, double v) { return (t.w[0] + t.w[1] + t.w[2] + t.w[3]) * v; }

void passed_on(int n, double *x, Step s) {
  // expect: in=800 out=800 parallelism=parallel
  for (int i = 0; i < n; ++i)
    x[i] = advanced(s, x[i]);
}

void stored(int n, Step *x, Step s) {
  // expect: in=0 out=1600
  for (int i = 0; i < n; ++i)
    x[i] = s;
}

void table_by_value(int n, double *x, Weights t) {
  // expect: in=832 out=800
  for (int i = 0; i < n; ++i)
    x[i] = weighted(t, x[i]);
}

void table_by_pointer(int n, double *x, const Weights *t) {
  // expect: in=832 out=800
  for (int i = 0; i < n; ++i)
    x[i] = weighted(*t, x[i]);
}
