// Clocks, random numbers and locks: a device has none, and they touch no data of the program's.

#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

Outcome hostOnly(Call &Site) {
  if (llvm::isa<clang::CXXDestructorDecl>(Site.Callee))
    return Nothing;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    if (Site.type(Index)->isArithmeticType())
      Site.scalar(Index);
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary,
                      "calls '" + apiName(*Site.Callee) + "', which only the host has");
  return Site.unknownResult();
}

void addHostOnly(Registry &Into) {
  addEachIn(Into, "std::chrono", "system_clock::now steady_clock::now high_resolution_clock::now",
            hostOnly);
  addEachIn(Into, "std",
            "random_device::* seed_seq::* linear_congruential_engine::* mersenne_twister_engine::* "
            "subtract_with_carry_engine::* discard_block_engine::* shuffle_order_engine::* "
            "generate_canonical",
            hostOnly);
  for (const llvm::StringRef Name : llvm::split(
           "uniform_int uniform_real bernoulli binomial negative_binomial geometric poisson "
           "exponential gamma weibull extreme_value normal lognormal chi_squared cauchy fisher_f "
           "student_t discrete",
           ' '))
    Into.add(("std::" + Name + "_distribution::*").str(), hostOnly);
  addEachIn(Into, "std",
            "mutex::* recursive_mutex::* shared_mutex::* timed_mutex::* lock_guard::* "
            "unique_lock::* scoped_lock::* shared_lock::* thread::hardware_concurrency "
            "this_thread::* filesystem::* exception::* runtime_error::* logic_error::* "
            "invalid_argument::* out_of_range::* type_info::* locale::* hash::*",
            hostOnly);
}

} // namespace offload::frontend::models::stdlib
