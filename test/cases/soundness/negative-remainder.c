// run: --
// In C, -1 % 3 is -1, and a pointer from outside may point into the middle of its array.
void repeat(int *restrict out, const int *restrict pattern) {
  // expect: in=16 out=36
  for (int i = -1; i < 8; ++i)
    out[i + 1] = pattern[i % 3];
}
