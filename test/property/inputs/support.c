/* Runs one nest twice: under the trace oracle, and watching for trips that meet. */
#include "support.h"
#include "trace.h"

#include <stdio.h>

/* Subscripts may be negative, so every array starts in the middle of its storage. */
enum { HALF = 1 << 18, KEYS = 1 << 13 };

static struct {
  double a[2 * HALF], b[2 * HALF], u[KEYS][24];
  float f[2 * HALF];
  struct cell c[2 * HALF];
} data;
static int key[2 * KEYS], start[2 * KEYS];

/* For each four bytes of data: the last nest and the first trip that touched them. */
static struct mark {
  int nest, trip, uses, shared;
} marks[sizeof data / 4];
static int nest, conflicts, ordered;
int trip;

void *watch(void *place, size_t bytes, enum use how) {
  struct mark *first = &marks[((char *)place - (char *)&data) / 4];
  for (struct mark *each = first; each < first + bytes / 4; ++each) {
    if (each->nest != nest)
      *each = (struct mark){nest, trip, 0, 0};
    each->uses |= how;
    each->shared |= each->trip != trip;
    conflicts |= each->shared && each->uses != READ;
    ordered |= each->shared && each->uses != READ && each->uses != UPDATE;
  }
  return place;
}

typedef double nest_type(int, int, int, double *, double *, float *, double (*)[24], struct cell *,
                         const int *, const int *);

static void call(nest_type *run, int n, int m, int lda) {
  run(n, m, lda, data.a + HALF, data.b + HALF, data.f + HALF, data.u + 8, data.c + HALF, key + KEYS,
      start + KEYS);
}

/* Prints bytes in, bytes out, whether trips conflict, and whether they do by more than updates. */
void measure(nest_type *plain, nest_type *watched, int n, int m, int lda) {
  if (nest++ == 0)
    for (unsigned i = 1; i < 2 * KEYS; ++i) {
      key[i] = (i * 2654435761U >> 13) % 4;
      start[i] = i <= KEYS ? 0 : start[i - 1] + key[i] % 3;
    }
  trace_begin();
  call(plain, n, m, lda);
  const struct trace_bytes bytes = trace_end();
  conflicts = ordered = 0;
  call(watched, n, m, lda);
  printf("%llu %llu %d %d\n", bytes.in, bytes.out, conflicts, ordered);
}
