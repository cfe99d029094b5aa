// run: -- -std=c++17
// needs: kokkos
#include <Kokkos_Core.hpp>
struct Heater {
  Kokkos::View<double *> heat{"heat", 1000};
  double step = 0.5;
  void warm() {
    // expect-finding: unmapped-pointer
    Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { heat(i) += step; });
  }
};
void run() { Heater().warm(); }
