// run: --
#include <csetjmp>
#include <cstdint>
static float a[1000];
struct Pair { int n, m; void grow() { n = 20; } };
static jmp_buf back;

void afterJump() {
  volatile int n = 10;
  if (setjmp(back) == 0) {
    n = 20;
    longjmp(back, 1);
  }
  // expect: out=~80
  for (int i = 0; i < n; ++i) a[i] = 1;
}
void throughMember() {
  Pair p{10, 5};
  int Pair::*which = &Pair::n;
  p.*which = 20;
  // expect: out=80
  for (int i = 0; i < p.n; ++i) a[i] = 1;
}
void throughMethod() {
  Pair p{10, 5};
  void (Pair::*change)() = &Pair::grow;
  (p.*change)();
  // expect: out=~80
  for (int i = 0; i < p.n; ++i) a[i] = 1;
}
void throughInteger() {
  int n = 10;
  uintptr_t hidden = (uintptr_t)&n ^ 1;
  *(int *)(hidden ^ 1) = 20;
  // expect: out=~80
  for (int i = 0; i < n; ++i) a[i] = 1;
}
void inLongDouble() {
  long double x = 9007199254740992.0L;
  x += 1;
  int n = (int)(x - 9007199254740992.0L) + 10;
  // expect: out=~44
  for (int i = 0; i < n; ++i) a[i] = 1;
}
