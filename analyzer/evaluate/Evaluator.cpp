#include "analyzer/evaluate/Evaluator.h"

namespace offload::evaluate {

Evaluator::Evaluator(const program::Program &Linked, const Inputs &Given, const Interfaces &Callees,
                     const Inlining &Affordable, RetryState &Retry, Evaluation &Result)
    : Linked(Linked), Given(Given), Callees(Callees), Affordable(Affordable), Retry(Retry),
      Result(Result), Tree(*Result.Tree), Names(*Result.Root), Objects(Tree, Names),
      Namer(Given, Names, Tree.Sizes), Mem(Objects, Names, Namer, Tree.Sizes, Result.Takes),
      Maths(Names, Tree.Sizes, facts()), Out(&Tree.Body) {}

Flow Evaluator::into(ir::Block &Target, const Expr &Guard, Arm Body) {
  const llvm::SaveAndRestore Into(Out, &Target);
  Guards.push_back(Guard);
  Flow Falls = Body();
  Guards.pop_back();
  return Falls;
}

WalkPart::WalkPart(Evaluator &Walk)
    : Walk(Walk), Linked(Walk.Linked), Given(Walk.Given), Tree(Walk.Tree), Names(Walk.Names),
      Objects(Walk.Objects), Namer(Walk.Namer), Mem(Walk.Mem), Maths(Walk.Maths) {}

} // namespace offload::evaluate
