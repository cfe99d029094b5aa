// run: --
// The functions' own formulas do not hold at the sizes that main gives them. 4294967301 is 2^32 + 5.
double x[100];

static void narrowed(long n) {
  const int m = n;
  // expect: in=40
  for (int i = 0; i < m; ++i)
    x[i] += 1;
}

static void shifted(unsigned n) {
  const int m = ~n >> 28;
  // expect: in=120
  for (int i = 0; i < m; ++i)
    x[i] += 1;
}

int main(void) {
  narrowed(4294967301);
  shifted(10);
}
