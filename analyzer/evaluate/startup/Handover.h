//===- Handover.h - From the interpreter's memory to the evaluator's ------===//
//
// A number that rests on the program's input becomes a size with that value, so
// formulas keep its name and --param can still replace it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/startup/Store.h"

namespace offload::evaluate::startup {

class Handover : WalkPart {
public:
  Handover(Evaluator &Walk, Store &Run) : WalkPart(Walk), Run(Run) {}

  /// False if the run's changes cannot be made one after another.
  bool isPossible() const;
  /// Makes all of the run's changes, with their accesses, in place of a walk of its statement.
  void replaceWalk();
  /// Walks the run's statement with \p Symbolically, and supplies the numbers that this cannot
  /// tell.
  Flow refineWalk(Arm Symbolically);
  Value valueOf(const Datum &Known, ir::Type Ty, const llvm::Twine &Name);

private:
  MemoryObject *objectOf(Block &Own);
  void writeBlock(Block &Changed);
  void writeLayer(MemoryObject &Object, const Layer &Written);
  void writeCell(MemoryObject &Object, const Block::Position &Where, const Block::Scalar &Written);
  Value refined(const Place &At, const Block::Scalar &Written);
  void refineCell(const Place &At, const Block::Scalar &Written);

  Store &Run;
  std::vector<Block *> Pending;
};

} // namespace offload::evaluate::startup
