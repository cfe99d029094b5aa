// run: --param n=10 --
struct cell { double value; struct cell *next; };

// Two cells may have the same neighbour.
void push(int n, struct cell *cells) {
  // expect: parallelism=serial|unknown
  for (int i = 0; i < n; ++i)
    cells[i].next->value = cells[i].value;
}
