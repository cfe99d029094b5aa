#include "analyzer/evaluate/Evaluate.h"
#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"

#include "llvm/ADT/SetOperations.h"

namespace offload::evaluate {

Evaluation evaluate(const program::Program &Linked, const program::Definition &Root,
                    const Inputs &Given, const Interfaces &Callees, const Inlining &Affordable) {
  RetryState Retry;
  auto Settle = [&] {
    for (unsigned Walk = 1;; ++Walk) {
      Evaluation Result{&Root, std::make_unique<ir::EffectTree>()};
      Evaluator State(Linked, Given, Callees, Affordable, Retry, Result);
      if (walkRoot(State) || Walk == MaxWalks || !Retry.NotUnrolled.empty())
        return Result;
    }
  };
  Evaluation Solved = Settle();
  if (!Given.Argv || !Root.isMain() || !Root.ReachesDevice)
    return Solved;

  OpenAmounts Open = findOpenAmounts(*Solved.Tree);
  LoopPlaces Refused;
  for (unsigned Look = 0; Look < MaxCloserLooks; ++Look) {
    llvm::set_subtract(Open.Suspects, Refused);
    const LoopPlaces Kept = Retry.Unrolled;
    if (!llvm::set_union(Retry.Unrolled, Open.Suspects))
      break;
    Evaluation Closer = Settle();
    if (llvm::set_union(Refused, std::exchange(Retry.NotUnrolled, {}))) {
      Retry.Unrolled = Kept;
      continue;
    }
    OpenAmounts Left = findOpenAmounts(*Closer.Tree);
    if (Left.Hidden > Open.Hidden)
      break;
    if (Left.Places < Open.Places) {
      Solved = std::move(Closer);
      Open.Places = Left.Places;
    }
    Open.Suspects = std::move(Left.Suspects);
  }
  return Solved;
}

} // namespace offload::evaluate
