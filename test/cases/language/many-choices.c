// run: --param n=10 -- -std=c11
// Members that change deep in a nest are found once, not once for each level around them.
struct reader {
  int bits, at;
};

static void step(struct reader *r) { r->at += 1; }

void deep(struct reader *r, float *x) {
  // expect: in=0 out=4100
  for (int a = 0; a < 2; ++a)
    for (int b = 0; b < 2; ++b)
      for (int c = 0; c < 2; ++c)
        for (int d = 0; d < 2; ++d)
          for (int e = 0; e < 64; ++e) {
            x[r->at] = 0;
            step(r);
          }
}

// A pointer that is chosen among very many gives a bound, not a guess.
#define PICK(k) if (which[k]) p = p == x ? y + k : x;
#define PICK8(k) PICK(k) PICK(k + 1) PICK(k + 2) PICK(k + 3) PICK(k + 4) PICK(k + 5) PICK(k + 6) PICK(k + 7)
void chosen(int n, const int *which, float *x, float *y) {
  float *p = x;
  PICK8(0) PICK8(8) PICK8(16) PICK8(24) PICK8(32) PICK8(40)
  // expect: out=40..400:upper
  for (int i = 0; i < n; ++i)
    p[i] = 0;
}
