// run: --param n=1000 --param steps=10 -- -std=c++17
// needs: kokkos
// One mistake in each function.
#include <Kokkos_Core.hpp>

using Vector = Kokkos::View<double *>;

double never_fetched(int n) {
  Vector y("y", n);
  auto host_y = Kokkos::create_mirror_view(y);
  // expect-finding: missing-copy-out
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { y(i) = i; });
  return host_y(0);
}

double output_sent(int n) {
  Vector y("y", n);
  Vector::HostMirror host_y = Kokkos::create_mirror_view(y);
  // expect-finding: unneeded-copy-in
  Kokkos::deep_copy(y, host_y);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { y(i) = i; });
  Kokkos::deep_copy(host_y, y);
  return host_y(0);
}

void sent_each_step(int n, int steps, Vector::HostMirror host_x, Vector y) {
  Vector x("x", host_x.extent(0));
  for (int t = 0; t < steps; ++t) {
    // expect-finding: transfer-in-loop
    Kokkos::deep_copy(x, host_x);
    Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { y(i) += x(i); });
  }
}

double host_view(int n) {
  Kokkos::View<double *, Kokkos::HostSpace> y("y", n);
  using Policy = Kokkos::RangePolicy<Kokkos::DefaultExecutionSpace>;
  // expect-finding: unmapped-pointer
  Kokkos::parallel_for(Policy(0, n), KOKKOS_LAMBDA(int i) { y(i) = i; });
  return y(0);
}
