// run: -- -std=c11
static int width;
static int height = 8;
static const struct {
  int depth, layers;
} shape = {2, 3};

void set_up(void) { width = 16; }

void clear(float *x) {
  // expect: in=0 out=3072
  for (int i = 0; i < width * height * shape.depth * shape.layers; ++i)
    x[i] = 0;
}

// A constant table of offsets is as good as the offsets.
static const int step[3] = {-1, 0, 2};
void neighbours(const float *x, float *y) {
  // expect: in=64 out=40
  for (int i = 1; i <= 10; ++i) {
    y[i] = 0;
    for (int k = 0; k < 3; ++k)
      y[i] += x[i + step[k]];
  }
}
