//===- Verdict.cpp - Whether a region is worth offloading -----------------===//

#include "analyzer/result/Verdict.h"

namespace offload::result {

llvm::ArrayRef<llvm::StringLiteral> spellings(Verdict) {
  static constexpr llvm::StringLiteral Names[] = {
      "worth",     "worth-if-parallel", "offloaded",  "too-close", "needs-size",
      "not-worth", "unknown",           "cannot-run", "serial",    "blocked"};
  return Names;
}

const Estimate *firstEstimate(const Region &R) {
  return R.Estimates.empty() ? nullptr : &R.Estimates.front();
}

std::vector<std::string> unboundSizes(const Region &R) {
  std::set<std::string> Names;
  for (const Figure *F : {&R.BytesIn, &R.BytesOut, &R.Flops})
    Names.insert(F->Unbound.begin(), F->Unbound.end());
  return {Names.begin(), Names.end()};
}

Verdict verdictOf(const Region &R, const Estimate *On) {
  if (!R.Offloaded && !R.Blockers.empty())
    return Verdict::Blocked;
  if (!R.Offloaded && R.Parallel == Parallelism::Serial)
    return Verdict::Serial;
  if (On && On->CannotRun)
    return Verdict::CannotRun;
  if (R.Offloaded)
    return Verdict::Offloaded;
  if (!On || !On->Time) {
    const bool Understood =
        R.BytesIn.Exactness != Bound::Unknown && R.BytesOut.Exactness != Bound::Unknown;
    return Understood && !unboundSizes(R).empty() ? Verdict::NeedsSize : Verdict::Unknown;
  }
  if (On->SpeedupRange && On->SpeedupRange->Low < 1 && On->SpeedupRange->High > 1)
    return Verdict::TooClose;
  if (On->Time->speedup() <= 1)
    return Verdict::NotWorth;
  return R.Parallel == Parallelism::Unknown ? Verdict::WorthIfParallel : Verdict::Worth;
}

} // namespace offload::result
