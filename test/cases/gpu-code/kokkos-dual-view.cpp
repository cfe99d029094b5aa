// run: --
// expect-clean
// Only a side that is out of date is copied to.
#include <Kokkos_DualView.hpp>
// expect-function: f declared_in=8000 declared_out=8000
double f() {
  Kokkos::DualView<double *> both("both", 1000);
  auto host = both.view_host();
  for (int i = 0; i < 1000; ++i) host(i) = i;
  both.modify_host();
  both.sync<Kokkos::DefaultExecutionSpace>();
  both.sync_device();
  auto device = both.view_device();
  // expect: in=8000 out=8000 kernel=twice
  Kokkos::parallel_for("twice", 1000, KOKKOS_LAMBDA(int i) { device(i) *= 2; });
  both.modify_device();
  both.sync_host();
  double sum = 0;
  for (int i = 0; i < 1000; ++i) sum += host(i);
  return sum;
}
