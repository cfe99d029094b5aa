//===- WalkPart.h - What the parts of the evaluator have in common --------===//

#pragma once

#include "analyzer/evaluate/Arithmetic.h"
#include "analyzer/evaluate/Memory.h"

namespace offload::evaluate {

class Evaluator;

using Flow = Expr; ///< The condition under which control falls through.
using Arm = llvm::function_ref<Flow()>;

/// The base of the classes that each walk one kind of construct. It only gives short names to the
/// evaluator's most used members.
class WalkPart {
protected:
  explicit WalkPart(Evaluator &Walk);

  Evaluator &Walk;
  const program::Program &Linked;
  const Inputs &Given;
  ir::EffectTree &Tree;
  Symbols &Names;
  ObjectTable &Objects;
  Naming &Namer;
  Memory &Mem;
  Arithmetic &Maths;
};

} // namespace offload::evaluate
