// run: --param n=100 -- -std=c++17
// needs: kokkos
// A view's space and strides follow it through mirrors and subviews, whatever its type says.
// expect-clean
#include <Kokkos_Core.hpp>

// expect-function: one_column declared_in=0 declared_out=800
double one_column(int n) {
  Kokkos::View<double *[3]> points("points", n);
  auto column = Kokkos::subview(points, Kokkos::ALL, 1);
  // expect: in=0 out=800 flops=0
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(const auto i) { column(i) = i; });
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), column)(0);
}

// expect-function: halo declared_in=80 declared_out=0
void halo(Kokkos::View<double *> field, Kokkos::View<double *, Kokkos::HostSpace> edge) {
  Kokkos::deep_copy(Kokkos::subview(field, std::make_pair(5, 15)), Kokkos::subview(edge, std::make_pair(0, 10)));
}

// expect-function: on_the_device declared_in=0 declared_out=8
double on_the_device(int n) {
  using Memory = Kokkos::DefaultExecutionSpace::memory_space;
  Kokkos::View<double *, Memory> a(Kokkos::view_alloc("a", Kokkos::WithoutInitializing), n);
  Kokkos::View<double *> b("b", n);
  Kokkos::View<double> total("total");
  Kokkos::deep_copy(a, 1.0);
  Kokkos::deep_copy(b, a);
  // expect: in=800 out=8 flops=100 parallelism=reduction
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double &sum) { sum += b(i); }, total);
  double result;
  Kokkos::deep_copy(result, total);
  return result;
}

// The mirror of a view on the host is that view.
// expect-function: on_the_host declared_in=800 declared_out=0
void on_the_host(int n, double *x, Kokkos::View<double *> y) {
  Kokkos::View<double *, Kokkos::HostSpace, Kokkos::MemoryUnmanaged> wrapped(x, n);
  auto mirror = Kokkos::create_mirror_view(wrapped);
  Kokkos::deep_copy(mirror, wrapped);
  Kokkos::deep_copy(y, mirror);
}
