// run: -- -std=c++17
// Kokkos queues its kernels, and spreads nested ranges over threads.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <cstdio>
#include <vector>
using V = Kokkos::View<double *>;
const int N = 1 << 20;

void team_range_sum(Kokkos::View<double **> a, V r) {
  using T = Kokkos::TeamPolicy<>;
  Kokkos::parallel_for(
      T(1000, Kokkos::AUTO), KOKKOS_LAMBDA(const T::member_type &t) {
        int i = t.league_rank();
        // expect-finding: data-race
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, 1000), [&](int j) { r(i) += a(i, j); });
      });
}

double shared_space_no_fence() {
  Kokkos::View<double *, Kokkos::SharedSpace> x("x", N);
  Kokkos::parallel_for(N, KOKKOS_LAMBDA(int i) { x(i) = i; });
  // expect-finding: missing-wait
  return x(3);
}

double async_deep_copy() {
  V x("x", N);
  Kokkos::View<double *, Kokkos::SharedHostPinnedSpace> h("h", N);
  Kokkos::DefaultExecutionSpace e;
  Kokkos::parallel_for(N, KOKKOS_LAMBDA(int i) { x(i) = i; });
  Kokkos::deep_copy(e, h, x);
  // expect-finding: missing-wait
  return h(3);
}

void view(V x) {
  for (int t = 0; t < 100; ++t) {
    // expect-finding: allocation-in-loop
    V w("w", N);
    Kokkos::parallel_for(N, KOKKOS_LAMBDA(int i) { w(i) = x(i); });
    Kokkos::parallel_for(N, KOKKOS_LAMBDA(int i) { x(i) = w(N - 1 - i); });
  }
}

double in_reduce(V x) {
  double s;
  // expect-finding: data-race
  Kokkos::parallel_reduce(
      N - 1,
      KOKKOS_LAMBDA(int i, double &l) {
        x(i) = x(i + 1);
        l += x(i);
      },
      s);
  return s;
}

void fence(V x) {
  for (int t = 0; t < 1000; ++t) {
    Kokkos::parallel_for(N, KOKKOS_LAMBDA(int i) { x(i) += 1; });
    // expect-finding: needless-wait
    Kokkos::fence();
    Kokkos::parallel_for(N, KOKKOS_LAMBDA(int i) { x(i) *= 2; });
  }
}
