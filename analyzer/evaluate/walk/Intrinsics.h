//===- Intrinsics.h - Allocation, block copies, maps and input ------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class IntrinsicWalk : WalkPart {
public:
  explicit IntrinsicWalk(Evaluator &Walk) : WalkPart(Walk) {}

  void copy(const ir::Stmt &Subject);
  void fill(const ir::Stmt &Subject);
  /// Makes the block copy or fill in \p Effects a loop over its elements, and says whether it did.
  bool makeLoop(ir::Block &Effects, int64_t ElementBytes);
  MemoryObject &makeHeapObject(ir::Space AddressSpace);
  void allocate(const ir::Stmt &Subject);
  void release(const ir::Stmt &Subject);
  void map(const ir::Stmt &Subject);
  void input(const Value &Pointer, ir::Type Ty);

private:
  void accessBlock(const Place &At, const Expr &Bytes, ir::Type Ty, bool Write);
  void copyBetween(const Place &To, const Place &From, const Expr &Bytes, const ir::Stmt &Subject);
  void accessCopied(const Place &To, const Place &From, const Expr &Bytes, const ir::Stmt &Subject);
};

} // namespace offload::evaluate
