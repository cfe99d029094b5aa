// run: --param n=4
// The ranges [i * c, (i + 1) * c) follow one another only if c is the same on every trip.

void length_counted_on_each_trip(int n, const char *text, double *a) {
  // With c = 2 and then c = 1, both trips write a[1].
  // expect: parallelism=unknown
  for (int i = 0; i < n; ++i) {
    int c = 0;
    for (int j = 0; j < 8; ++j)
      c += text[i * 8 + j] != 0;
    for (int k = i * c; k < (i + 1) * c; ++k)
      a[k] = i;
  }
}

void length_counted_once(int n, const char *text, double *a) {
  int c = 0;
  for (int j = 0; j < 8; ++j)
    c += text[j] != 0;
  // expect: parallelism=parallel
  for (int i = 0; i < n; ++i)
    for (int k = i * c; k < (i + 1) * c; ++k)
      a[k] = i;
}
