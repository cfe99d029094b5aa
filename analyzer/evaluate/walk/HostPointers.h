//===- HostPointers.h - Pointers to the host's variables, in a kernel -----===//
//
// A kernel gets its closure and its arguments by value, and in the tree it reads
// those where they lie on the host. What a pointer *in* them leads to does not
// come along: `this`, a reference, a variable captured by `&`. Each such object
// gets an empty private map, as a pointer that a directive passes does.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

#include "llvm/ADT/SetVector.h"

namespace offload::evaluate {

class HostPointers : WalkPart {
public:
  explicit HostPointers(Evaluator &Walk) : WalkPart(Walk) {}

  /// Walks \p Body, which fills \p Marked and begins at the time \p Start.
  Flow watch(ir::Region &Marked, Time Start, Arm Body);
  /// \p Pointer has been loaded from \p Holder.
  void noteLoad(const Place &Holder, const Value &Pointer);

private:
  const ir::Region *Kernel = nullptr;
  Time Launched = 0;
  llvm::SmallSetVector<const ir::Object *, 2> Reached;
};

} // namespace offload::evaluate
