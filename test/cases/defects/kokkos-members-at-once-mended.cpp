// run: -- -std=c++17
// expect-absent: data-race
#include <Kokkos_Core.hpp>
using namespace Kokkos;
using Field = View<double *, CudaSpace>;
using Teams = TeamPolicy<Cuda>;

void one_member_adds(Field a, Field sums) {
  parallel_for(
      Teams(1024, 128), KOKKOS_LAMBDA(const Teams::member_type &team) {
        double row = 0;
        parallel_reduce(
            TeamThreadRange(team, 1024),
            [&](int j, double &part) { part += a(team.league_rank() * 1024 + j); }, row);
        single(PerTeam(team), [&] { sums(team.league_rank()) += row; });
      });
}

void with_team_barrier(Field a, Field b) {
  parallel_for(
      Teams(1024, 128), KOKKOS_LAMBDA(const Teams::member_type &team) {
        const int first = team.league_rank() * 128;
        parallel_for(TeamThreadRange(team, 128), [&](int j) { a(first + j) = j; });
        team.team_barrier();
        parallel_for(TeamThreadRange(team, 128), [&](int j) { b(first + j) = a(first + 127 - j); });
      });
}
