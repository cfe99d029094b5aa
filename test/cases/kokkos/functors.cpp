// run: --param n=1000 -- -std=c++17
// needs: kokkos
// expect-clean
#include <Kokkos_Core.hpp>

struct Step {
  struct Kick {};
  struct Drift {};
  Kokkos::View<float *> x, v;
  KOKKOS_FUNCTION void operator()(Kick, int i) const { v(i) *= 0.5f; }
  KOKKOS_FUNCTION void operator()(Drift, int i) const { x(i) += 0.1f * v(i); }
};

void advance(int n, const Step &step) {
  // expect: in=4000 out=4000 flops=1000
  Kokkos::parallel_for(Kokkos::RangePolicy<Step::Kick>(0, n), step);
  // expect: in=8000 out=4000 flops=2000
  Kokkos::parallel_for(Kokkos::RangePolicy<Step::Drift>(0, n), step);
}

float largest(int n, Kokkos::View<const float *> x) {
  float most;
  // expect: in=4000 out=4 parallelism=reduction
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, float &m) { if (x(i) > m) m = x(i); }, Kokkos::Max<float>(most));
  return most;
}

void offsets(int n, Kokkos::View<const int *> count, Kokkos::View<int *> start) {
  // expect: in=4000 out=4000
  Kokkos::parallel_scan(n, KOKKOS_LAMBDA(int i, int &sum, bool final) {
    if (final)
      start(i) = sum;
    sum += count(i);
  });
}

void bins(int n, Kokkos::View<int *> count) {
  // expect: in=40 out=40 parallelism=reduction
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&count(i % 10), 1); });
}
