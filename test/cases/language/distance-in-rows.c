// run: --param n=10 -- -std=c11
// Pointers to rows of a variable length differ by a number of rows.

void three_rows(int n, double (*p)[n], double *a) {
  double (*q)[n] = p + 3;
  // expect: out=24
  for (int i = 0; i < q - p; ++i) a[i] = 1;
}
