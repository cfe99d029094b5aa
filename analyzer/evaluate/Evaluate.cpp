#include "analyzer/evaluate/Evaluate.h"
#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"

namespace offload::evaluate {

Evaluation evaluate(const program::Program &Linked, const program::Definition &Root,
                    const Inputs &Given, const Interfaces &Callees, const Inlining &Affordable) {
  RetryState Retry;
  for (unsigned Walk = 1;; ++Walk) {
    Evaluation Result{&Root, std::make_unique<ir::EffectTree>()};
    Evaluator State(Linked, Given, Callees, Affordable, Retry, Result);
    if (walkRoot(State) || Walk == MaxWalks)
      return Result;
  }
}

} // namespace offload::evaluate
