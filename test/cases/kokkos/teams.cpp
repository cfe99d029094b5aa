// run: --param rows=40 --param cols=25 -- -std=c++17
// needs: kokkos
// Nested ranges are shared out once in a team, and scratch memory never travels.
// expect-clean
#include <Kokkos_Core.hpp>

using Teams = Kokkos::TeamPolicy<>;
using Scratch = Kokkos::View<double *, Kokkos::DefaultExecutionSpace::scratch_memory_space,
                             Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

void product(int rows, int cols, Kokkos::View<double **> a, Kokkos::View<double *> x, Kokkos::View<double *> y) {
  // expect: in=8200 out=320 flops=2000 parallelism=parallel
  Kokkos::parallel_for(Teams(rows, Kokkos::AUTO), KOKKOS_LAMBDA(const Teams::member_type &team) {
    const int row = team.league_rank();
    Scratch near(team.team_scratch(0), cols);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, cols), [&](int c) { near(c) = x(c); });
    team.team_barrier();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, cols),
                            [&](int c, double &part) { part += a(row, c) * near(c); }, sum);
    Kokkos::single(Kokkos::PerTeam(team), [&] { y(row) = sum; });
  });
}

void by_rank(int rows, Kokkos::View<float *> x) {
  // expect: in=5120 out=5120 flops=1280 parallelism=parallel
  Kokkos::parallel_for(Teams(rows, 32), KOKKOS_LAMBDA(const Teams::member_type &team) {
    x(team.league_rank() * team.team_size() + team.team_rank()) += 1;
  });
}
