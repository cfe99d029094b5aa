// run: --
void mark(int n, float *a) {
  unsigned char key[4] = {0, 0, 0, 0};
  key[1] = n;
  // Each trip changes one byte of the word, and so writes another element.
  // expect: out=400..400
  for (int j = 0; j < 100; ++j) {
    a[*(unsigned *)key] = 1;
    ++key[0];
  }
}
