// run: --
// expect-clean
// The kernel gets a copy of the object, with what the host has just written to it.
#include <Kokkos_Core.hpp>
struct Force {
  Kokkos::View<double *> x;
  double table[4];
  int step;
  void compute(int n) {
    ++step;
    table[0] = 2;
    Kokkos::parallel_for(n, *this);
    ++step;
    table[1] = 3;
    Kokkos::parallel_for(n, *this);
  }
  KOKKOS_FUNCTION void operator()(int i) const { x(i) += step * table[i % 2]; }
};
