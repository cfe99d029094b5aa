// run: -- -std=c++20
// The destructors of derived classes and of elements run too.
#include <memory>
#include <vector>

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

void elements_of_a_vector(double *a) {
  destroyed = 0;
  { std::vector<Counted> v(7); }
  // expect: out=56
  for (int i = 0; i < destroyed; ++i) a[i] = 1;
}

void elements_that_leave_a_vector(double *a) {
  std::vector<Counted> v(20);
  destroyed = 0;
  v.resize(15);
  v.pop_back();
  v.erase(v.begin() + 2, v.begin() + 4);
  // expect: out=64
  for (int i = 0; i < destroyed; ++i) a[i] = 1;
  v.clear();
  // expect: out=160
  for (int i = 0; i < destroyed; ++i) a[i] = 2;
}

void elements_past_an_assignment(double *a) {
  std::vector<Counted> v(5), w(3);
  destroyed = 0;
  v = w;
  // expect: out=16
  for (int i = 0; i < destroyed; ++i) a[i] = 1;
}

struct Owner {
  double *p = nullptr;
  ~Owner() { if (p) delete[] p; }
};
struct Elsewhere { ~Elsewhere(); };

static std::vector<Owner> owners() { return std::vector<Owner>(3); }

void elements_that_change_nothing(double *a) {
  // expect: out=80
  for (int t = 0; t < 10; ++t) {
    std::vector<Owner> made = owners();
    std::vector<std::unique_ptr<int>> pointers(3);
    const auto moved = std::move(pointers);
    const std::vector<Elsewhere> none;
    a[t] = 1;
  }
}
