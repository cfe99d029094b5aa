//===- Pointers.h - Members, subscripts and comparisons of pointers -------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class PointerWalk : WalkPart {
public:
  explicit PointerWalk(Evaluator &Walk) : WalkPart(Walk) {}

  Value member(const ir::Value &Subject);
  Value decay(const ir::Value &Subject);
  Value index(const ir::Value &Subject);
  void makeArray(MemoryObject &Subject);
  std::optional<Expr> comparePointers(const Computation &Asked, int64_t ElementBytes);
  Expr isNotNull(const Expr &Pointer);

private:
  Expr bytesBetween(const Place &First, const Place &Last, int64_t ElementBytes);

  llvm::DenseMap<Expr, Expr> RangeBytes; ///< By the difference of two objects' addresses.
  llvm::DenseMap<Expr, Expr> NullTests;  ///< In a proof, by the pointer.
};

} // namespace offload::evaluate
