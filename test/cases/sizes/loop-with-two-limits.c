// run: --
double x[2000];

// The caller's n ends the doubling after 3 trips, and not the 10.
static void doubled(int n) {
  int size = 1;
  for (int i = 0; i < n && i < 10; ++i)
    size *= 2;
  // expect: in=64
  for (int i = 0; i < size; ++i)
    x[i] += 1;
}

int main(void) { doubled(3); }
