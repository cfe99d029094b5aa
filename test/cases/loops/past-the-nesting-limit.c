// run: --param named=7 --param pointed_to=7 --
// A loop that is too deep to follow can change only the variables that it can reach.
// Those become sizes, which --param gives.
#define TWICE(c) for (int c = 0; c < 2; ++c)
#define FOUR_DEEP TWICE(p) TWICE(q) TWICE(r) TWICE(s)
#define TOO_DEEP                                                                                   \
  FOUR_DEEP FOUR_DEEP FOUR_DEEP FOUR_DEEP FOUR_DEEP FOUR_DEEP FOUR_DEEP FOUR_DEEP TWICE(t)

int *shared;

void sizes(double *a) {
  int kept = 2, named = 0, pointed_to = 0;
  kept += 3;
  shared = &pointed_to;
  TOO_DEEP { named = *shared = 7; }
  // expect: in=40
  for (int i = 0; i < kept; ++i)
    a[i] += 1;
  // expect: in=56
  for (int i = 0; i < named; ++i)
    a[i] += 1;
  // expect: in=56
  for (int i = 0; i < pointed_to; ++i)
    a[i] += 1;
}
