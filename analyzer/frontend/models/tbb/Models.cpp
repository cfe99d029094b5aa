// Threading Building Blocks. A body that takes a range is given all of it at once, so the figures
// do not depend on the grain size.

#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/models/stdlib/Algorithm.h"

namespace offload::frontend::models::tbb {

using namespace clang;
using ir::Value;
using stdlib::addEachIn;

namespace {

/// Those before the partitioner and the context.
size_t mainArguments(const Call &Site) {
  auto Tunes = [&](size_t Index) {
    const std::string Class = apiName(Site.type(Index));
    return Class.ends_with("_partitioner") || Class == "tbb::task_group_context";
  };
  size_t Count = Site.size();
  while (Count > 0 && Tunes(Count - 1))
    --Count;
  return Count;
}

void region(Call &Site, Builder Body) {
  kernels::launch(
      Site.Lowerer, Site.mark(ir::RegionKind::ParallelLoop, "tbb"), /*OnDevice=*/false,
      [&] {
        for (size_t Index = 0; Index < mainArguments(Site); ++Index)
          Site.operand(Index);
      },
      Body);
}

/// parallel_for(first, last[, step], f)
Outcome overIndices(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const size_t Function = mainArguments(Site) - 1;
  if (!Site.type(0)->isIntegerType())
    return std::nullopt;
  region(Site, [&] {
    const Value First = stdlib::countOf(Site, 0), Last = stdlib::countOf(Site, 1);
    auto Visit = [&](const Value &Index) {
      Lowerer.invoke(Site.operand(Function),
                     Operand{Lowerer.convert(Index, Lowerer.typeOf(Site.type(0))), Site.type(0)});
    };
    if (Function == 2)
      return Lowerer.parallelFor(First, Last, Visit);
    const Value Step = stdlib::countOf(Site, 2);
    Lowerer.parallelFor(ir::integer(0), (Last - First + Step - ir::integer(1)) / Step,
                        [&](const Value &Trip) { Visit(First + Trip * Step); });
  });
  return Nothing;
}

/// parallel_for(range, body) and parallel_reduce(range, body)
Outcome overRange(Call &Site) {
  if (mainArguments(Site) != 2)
    return std::nullopt;
  region(Site, [&] { Site.Lowerer.invoke(Site.operand(1), Site.operand(0)); });
  return Nothing;
}

/// parallel_reduce(range, identity, body, join), and parallel_scan with its final pass alone.
Outcome accumulate(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (mainArguments(Site) != 4)
    return std::nullopt;
  const QualType Ty = Site.resultType();
  const Value Total = Lowerer.isScalar(Ty) ? Lowerer.temporary(Ty, "result") : Site.result();
  region(Site, [&] {
    std::vector<Operand> Arguments{Site.operand(0), Site.operand(1)};
    if (Site.name() == "parallel_scan")
      Arguments.push_back({ir::integer(1, ir::BoolType), Lowerer.context().BoolTy});
    const Operand Result = Lowerer.invoke(Site.operand(2), Arguments);
    if (Lowerer.isScalar(Ty))
      Lowerer.store(Total, Ty, Result);
    else
      Lowerer.copy(Total, Result.Val, Lowerer.sizeOf(Ty));
  });
  return Lowerer.isScalar(Ty) ? ir::load(Total, Lowerer.typeOf(Ty)) : Nothing;
}

/// Tasks are taken to run where they are started.
Outcome runTasks(Call &Site) {
  Operand Last;
  for (size_t Index = 0; Index < mainArguments(Site); ++Index)
    Last = Site.Lowerer.invoke(Site.operand(Index), {});
  const bool Forwards =
      Last.Val && Site.Lowerer.isScalar(Last.Ty) && Site.Lowerer.isScalar(Site.resultType());
  return Forwards ? Site.returning(Site.Lowerer.scalarOf(Last)) : Site.unknownResult();
}

Model likeStandard(llvm::StringRef Name) {
  return [Name](Call &Site) {
    return stdlib::lowerAlgorithm(Site, {.Model = "tbb", .TakesRanges = true},
                                  stdlib::standardAlgorithm(Name));
  };
}

} // namespace

void addModels(Registry &Into) {
  Into.addLibrary("tbb");
  for (const char *Inner : {"tbb::detail::d0::", "tbb::detail::d1::", "tbb::detail::d2::"})
    Into.addAlias(Inner, "tbb::");
  stdlib::addReadable(Into, "tbb", "blocked_range::* blocked_range2d::* blocked_range3d::*");
  addEachIn(Into, "tbb", "parallel_for parallel_reduce parallel_deterministic_reduce", overRange);
  Into.add("tbb::parallel_for", overIndices);
  addEachIn(Into, "tbb", "parallel_reduce parallel_deterministic_reduce parallel_scan", accumulate);
  Into.add("tbb::parallel_for_each", likeStandard("for_each"));
  Into.add("tbb::parallel_sort", likeStandard("sort"));
  addEachIn(Into, "tbb",
            "parallel_invoke task_group::run task_group::run_and_wait task_arena::execute "
            "this_task_arena::isolate isolate",
            runTasks);
  addEachIn(Into, "tbb",
            "auto_partitioner::* simple_partitioner::* static_partitioner::* "
            "affinity_partitioner::* task_group_context::* cache_aligned_allocator::* "
            "scalable_allocator::* tbb_allocator::*",
            [](Call &) { return Nothing; });
  addEachIn(Into, "tbb",
            "global_control::* task_arena::* task_group::task_group task_group::wait "
            "task_group_base::wait tick_count::* operator- spin_mutex::* queuing_mutex::* "
            "unique_scoped_lock::* max_concurrency current_thread_index default_concurrency "
            "this_task_arena::* info::*",
            stdlib::hostOnly);
}

} // namespace offload::frontend::models::tbb
