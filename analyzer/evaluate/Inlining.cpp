#include "analyzer/evaluate/Inlining.h"
#include "analyzer/ir/Build.h"

namespace offload::evaluate {

using program::Definition;

bool isTooLong(const Definition &Function) {
  uint64_t Length = 0;
  if (Function.InlinedSize > MaxFunctionLength)
    ir::forEachStmt(Function.Code->Body, [&](const ir::Stmt &) { ++Length; });
  return Length > MaxFunctionLength;
}

bool isPastLimit(const Definition &Function) {
  return (Function.InlinedSize > MaxSteps && !Function.HasFlopsInLoops) || isTooLong(Function);
}

bool fitsBudget(const Definition &Callee, uint64_t Steps) {
  if (!Callee.HasFlopsInLoops && Callee.InlinedSize > AlwaysInlined)
    return Callee.InlinedSize <= MaxSteps - std::min(Steps, MaxSteps);
  return Steps < (Callee.InlinedSize <= MaxSizeOfHotCallee ? MaxStepsForHotCode : MaxSteps);
}

/// A power of two, so that an edit seldom moves it.
static uint64_t largestAffordable(const program::Program &Linked,
                                  llvm::function_ref<bool(const Definition *)> HasTree) {
  std::array<uint64_t, 65> StatementsBySize{};
  for (const Definition &Function : Linked.functions())
    if (Function.InlinedSize <= MaxSteps)
      StatementsBySize[llvm::Log2_64_Ceil(Function.InlinedSize + 1)] +=
          Function.InlinedSize * llvm::count_if(Function.Callers, HasTree);
  uint64_t Total = 0;
  for (const auto &[Log, Statements] : llvm::enumerate(StatementsBySize))
    if ((Total += Statements) > MaxStepsOfRun)
      return std::max(uint64_t{1} << (Log - 1), AlwaysInlined);
  return MaxSteps;
}

Inlining::Inlining(const program::Program &Linked,
                   const llvm::DenseSet<const Definition *> &Trees) {
  for (const bool OfMain : {true, false})
    (OfMain ? InMain : Elsewhere) = largestAffordable(Linked, [&](const Definition *Caller) {
      return Caller->isMain() == OfMain && Trees.contains(Caller);
    });
}

bool Inlining::allows(const Definition &Root, const Definition &Callee, Site At) const {
  // A region's figures need its callees, and the copies of a program need all of its launches.
  constexpr uint64_t FavourOfRegions = 8;
  const uint64_t Most = Root.isMain() ? InMain : Elsewhere;
  return Callee.ReachesDevice || (Root.isMain() && Callee.HasFlopsInLoops) ||
         (At == Site::InKernel && Root.ReachesDevice) ||
         Callee.InlinedSize <= Most * (At == Site::Outside ? 1 : FavourOfRegions);
}

} // namespace offload::evaluate
