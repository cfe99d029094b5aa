// run: -- -std=c++17
// The right side of a compound assignment is evaluated before the left.

void adds_the_old_index(double *a) {
  int c[2] = {5, 5}, j = 0;
  c[j++] += j;
  // expect: out=40
  for (int i = 0; i < c[0]; ++i) a[i] = 1;
}
