// run: -- -std=c++20
// The destructors of derived classes and of elements run too.
#include <memory>

struct Base { virtual ~Base() {} };
struct Derived : Base {
  int *p;
  Derived(int *q) : p(q) {}
  ~Derived() { *p = 10; }
};

void through_the_base(double *a) {
  int m = 5;
  Base *b = new Derived(&m);
  delete b;
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void through_an_owner(double *a) {
  int m = 5;
  { std::unique_ptr<Base> b = std::make_unique<Derived>(&m); }
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

struct Digit {
  int *p, digit;
  ~Digit() { *p = 10 * *p + digit; }
};

void last_element_first(double *a) {
  int m = 0;
  { Digit d[2] = {{&m, 1}, {&m, 2}}; }
  // m is 21.
  // expect: out=168
  for (int i = 0; i < m; ++i) a[i] = 1;
}

static int destroyed;
struct Counted { ~Counted() { ++destroyed; } };

void many_elements(double *a) {
  destroyed = 0;
  { Counted c[4][5]; }
  // expect: out=160
  for (int i = 0; i < destroyed; ++i) a[i] = 1;
}

void deleted_elements(double *a) {
  destroyed = 0;
  delete[] new Counted[3];
  std::make_unique<Counted[]>(2).reset();
  Counted *none = nullptr;
  delete none;
  // expect: out=40
  for (int i = 0; i < destroyed; ++i) a[i] = 1;
}
