// run: -- -std=c++20
// Only the most derived class builds a virtual base. Through another base, that is not followed.

struct Shared { int n; Shared(int k) : n(k) {} };
struct Middle : virtual Shared { Middle() : Shared(5) {} };
struct Last : Middle { Last() : Shared(10) {} };

void direct(double *a) {
  Middle m;
  // expect: out=40
  for (int i = 0; i < m.n; ++i) a[i] = 1;
}

void inherited(double *a) {
  // A run writes 80 bytes.
  // expect: out=unknown
  for (int t = 0; t < 2; ++t) {
    Last l;
    for (int i = 0; i < l.n; ++i) a[i] = 1;
  }
}

struct Interface { virtual int size() const = 0; };
struct Sized : virtual Interface { int n = 10; int size() const override { return n; } };
struct Named : Sized {};

void without_data(double *a) {
  Named x;
  // expect: out=80
  for (int i = 0; i < x.n; ++i) a[i] = 1;
}
