// run: -- -std=c++17
// expect-absent: data-race
#include <Kokkos_Core.hpp>
using namespace Kokkos;
using Member = TeamPolicy<Cuda>::member_type;

// Seen alone, sum() cannot tell that each member has its own of the view.
struct Work {
  View<double *, Cuda::scratch_memory_space> own;
  explicit Work(const Member &team) : own(team.thread_scratch(0), 2) {}
  void sum(const Member &team);
};

void Work::sum(const Member &team) {
  parallel_for(TeamThreadRange(team, 128), [&](int j) {
    for (int k = 0; k < 2; ++k)
      own(k) += j;
  });
}
