// run: --param steps=30 --
// The flag is set on the last trip, so the loop runs `steps` times.
void march(int steps, double *u) {
  int done = 0;
  for (int step = 1; !done; ++step) {
    // expect: launches=30
    for (int i = 0; i < 100; ++i)
      u[i] += 1;
    if (step >= steps)
      done = 1;
  }
}
