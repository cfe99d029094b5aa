//===- TreeIndex.h - Where things happen in an effect tree ----------------===//

#pragma once

#include "analyzer/ir/Walk.h"

namespace offload::polyhedral {

class TreeIndex {
public:
  /// A node and all inside it, as positions in program order.
  struct Stretch {
    unsigned First = 0, Last = ~0U;

    bool holds(unsigned Position) const { return First <= Position && Position <= Last; }
  };

  explicit TreeIndex(const ir::EffectTree &Tree);

  Stretch stretchOf(const ir::Node *Subject) const { return Stretches.lookup(Subject); }
  Stretch stretchOf(ir::Path Subject) const {
    return Subject.empty() ? Stretch() : stretchOf(Subject.back());
  }
  /// The loop around the loop \p Inner, if any.
  const ir::Node *loopAround(const ir::Node *Inner) const { return Parents.lookup(Inner); }

  bool isAllocatedIn(const ir::Object &Target, ir::Path Subject) const;
  /// The Alloc node, if a loop inside \p Subject runs it.
  const ir::Node *repeatedAllocation(const ir::Object &Target, ir::Path Subject) const;
  /// Whether anything may see what \p Subject writes to \p Target. A later execution of \p Subject
  /// itself does only if \p NeedsOldValues.
  bool isLiveAfter(const ir::Object &Target, ir::Path Subject, bool NeedsOldValues) const;
  /// Whether only the Access and Opaque nodes of this function's own code can see \p Target.
  bool isScratch(const ir::Object &Target, ir::Path Subject) const;

  /// The Opaque nodes inside \p Subject.
  llvm::ArrayRef<const ir::Node *> obstaclesIn(ir::Path Subject) const;

  unsigned sizeOf(ir::Path Subject) const; ///< In nodes.
  /// Whether \p Subject is large, and may touch any memory. Its totals are unknown, and a look at
  /// each of its arrays is not worth the time.
  bool isHopeless(ir::Path Subject) const;

private:
  struct Uses {
    std::vector<unsigned> Reads;
    std::optional<unsigned> LastCopyBack;
    const ir::Node *Allocation = nullptr;
    bool Copied = false;
  };

  void index(const ir::Block &Nodes, const ir::Node *Loop);
  bool comesFromCaller(const ir::Object &Target, ir::Path Subject) const;
  void noteUses(const ir::Node &Subject, unsigned Position);

  unsigned Next = 1;
  llvm::DenseMap<const ir::Node *, Stretch> Stretches;
  llvm::DenseMap<const ir::Node *, const ir::Node *> Parents; ///< Of loops and allocations.
  llvm::DenseMap<const ir::Object *, Uses> ByObject;
  std::vector<const ir::Node *> Obstacles;
};

/// The node at the end of \p Subject, or all of \p Tree.
inline llvm::ArrayRef<ir::Node> nodesOf(const ir::EffectTree &Tree, ir::Path Subject) {
  return Subject.empty() ? llvm::ArrayRef(Tree.Body) : llvm::ArrayRef(*Subject.back());
}

inline ir::Path pathAround(ir::Path Subject) { return Subject.drop_back(!Subject.empty()); }

} // namespace offload::polyhedral
